"""Time other players' moves while ten guests each import 1,000 games at once."""

import argparse
import asyncio
import gc
import sys
import time
import urllib.error
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from games.engine import Position, Variant
from games.engine.records import Record, format_record
from tests.vectors import random_game
from tests.visitor import Visitor
from tools.bench import load

IMPORTS, GAMES_AN_IMPORT = 10, 1000
QUIET_SECONDS, GIVE_UP_SECONDS, MOST_SLOWDOWN = 15, 120, 10


def a_history():
    games = (random_game(seed, Variant.STANDARD) for seed in range(GAMES_AN_IMPORT))
    tags = {"X": "Quiet Otter", "O": "Amber Lynx", "Date": "2025.01.31"}
    records = (
        Record(Position(), tuple(game), None, tags, seconds=(*(n / 4 for n in range(len(game))),))
        for game in games
    )
    return "\n".join(map(format_record, records))


def prepare_import(url, text):
    """Encoding takes this process long enough to pass for a slow move, so it is done first."""
    visitor = Visitor(url)
    request = visitor.prepare("/import/", {"text": text, **visitor.token_from("/import/")})

    def send():
        try:
            return urlsplit(visitor.send(request, GIVE_UP_SECONDS).url).path
        except urllib.error.HTTPError as error:
            return error.code

    return send


async def measure(server, games, text):
    imports = [prepare_import(server.url, text) for _ in range(IMPORTS)]
    loop = asyncio.get_running_loop()
    async with load.playing(server, games) as tally:
        tally.reset()
        await asyncio.sleep(QUIET_SECONDS)
        usual, began = tally.percentile_ms(0.99), time.monotonic()
        tally.reset()
        with ThreadPoolExecutor(IMPORTS) as threads:
            answers = await asyncio.gather(*(loop.run_in_executor(threads, i) for i in imports))
    busy, imported = tally.percentile_ms(0.99), answers.count("/history/")
    print(
        f"p99 {usual:.1f} ms before and {busy:.1f} ms during, {busy / usual:.1f}x; the slowest of "
        f"{len(tally.latencies)} moves took {tally.percentile_ms(1):.0f} ms, {tally.lost} lost; "
        f"{imported} of {IMPORTS} imports done in {time.monotonic() - began:.0f} s"
    )
    return imported == IMPORTS and not tally.lost and busy <= MOST_SLOWDOWN * usual


def run(games, text, *, services):
    print(load.name_of_set_up(services), end=f", {games} games: ", flush=True)
    with load.site(services=services) as server:
        return asyncio.run(measure(server, games, text))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50, help="how many are being played")
    arguments, history = parser.parse_args(), a_history()
    gc.disable()  # a pause in this process would count as the server's
    verdicts = [run(arguments.games, history, services=services) for services in (False, True)]
    sys.exit(not all(verdicts))
