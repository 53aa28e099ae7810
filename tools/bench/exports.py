"""Import a long history part by part, export it again, and time other players' moves meanwhile."""

import argparse
import asyncio
import html
import json
import re
import sys
import time
from functools import partial

from tests.visitor import Visitor
from tools.bench import load
from tools.bench.imports import GAMES_AN_IMPORT, MOST_SLOWDOWN, a_history
from tools.bench.slices import Slice, alternate, play_slice, table

#: A slice waits for its last export. More of them would outlast the shorter games.
ROUNDS = 3


def import_parts(visitor: Visitor, parts: int) -> list[str]:
    """Every part has the same games under other ids. Returns the ids."""
    games = a_history().split("[X ")[1:]
    ids, seconds = [], []
    for part in range(parts):
        own = [f"{part}-{number}" for number in range(GAMES_AN_IMPORT)]
        text = "".join(f'[CaveId "{one}"]\n[X {game}' for one, game in zip(own, games, strict=True))
        began = time.monotonic()
        visitor.submit("/import/", {"text": text})
        seconds.append(time.monotonic() - began)
        ids += own
    print(f"Import: {sum(seconds):.1f} s; first part {seconds[0]:.2f} s, last {seconds[-1]:.2f} s")
    return ids


def export_parts(visitor: Visitor) -> tuple[list[bytes], list[float]]:
    """The files, and the seconds that the list and each of them took."""
    seconds = []

    def timed(path: str) -> bytes:
        began = time.monotonic()
        body = visitor.fetch(path).body
        seconds.append(time.monotonic() - began)
        return body

    links = re.findall(r'href="(\?part=[^"]+)"', timed("/export/").decode())
    return [timed(f"/export/{html.unescape(link)}") for link in links], seconds


def stream_games(owner: Visitor, player_id: int) -> int:
    """Page through the whole history in the API. Returns the number of games."""
    count, before = 0, ""
    while lines := owner.fetch(
        f"/api/v1/players/{player_id}/games/?before={before}"
    ).body.splitlines():
        count, before = count + len(lines), json.loads(lines[-1])["cursor"]
    return count


async def time_moves(server, owner: Visitor, player_id: int, games: int) -> bool:
    async with load.playing(server, games) as tally:
        quiet = partial(play_slice, server.process.pid, tally)
        set_ups = {
            "Quiet": quiet,
            "During exports": partial(quiet, partial(export_parts, owner)),
            "During data downloads": partial(quiet, partial(owner.fetch, "/accounts/download/")),
            "During API streams": partial(quiet, partial(stream_games, owner, player_id)),
        }
        slices = await alternate(set_ups, ROUNDS)
    print(table(slices))
    usual, *busy = map(Slice.total, slices.values())
    return all(not one.lost and one.p99_ms <= MOST_SLOWDOWN * usual.p99_ms for one in busy)


def run(parts: int, games: int, *, services: bool) -> bool:
    print(load.name_of_set_up(services), f"{parts} parts", sep=", ")
    # The slices export the whole history many times a minute.
    rates = {f"CAVE_LIMIT_{name}_A_MINUTE": "1000" for name in ("EXPORTS", "API_STREAMS")}
    with load.site(services=services, **rates) as server:
        owner = Visitor(server.url)
        ids = import_parts(owner, parts)
        files, seconds = export_parts(owner)
        assert re.findall(r'\[CaveId "(.+)"', b"".join(files).decode()) == ids
        listing, first, *_, last = seconds
        print(
            f"Export: {sum(seconds):.1f} s; the list {listing:.2f} s, "
            f"first part {first:.2f} s, last {last:.2f} s"
        )
        only_player = "print(Player.objects.get().pk)"
        player_id = int(server.shell(only_player))
        began = time.monotonic()
        assert stream_games(owner, player_id) == len(ids)
        print(f"API stream: {time.monotonic() - began:.1f} s")
        return asyncio.run(time_moves(server, owner, player_id, games))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--parts", type=int, default=10, choices=range(2, 21), metavar="N", help="of 1,000 games"
    )
    parser.add_argument("--games", type=int, default=100, help="how many are being played")
    arguments = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    verdicts = [run(arguments.parts, arguments.games, services=on) for on in (False, True)]
    sys.exit(not all(verdicts))
