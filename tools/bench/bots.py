"""Time people's moves beside 50 bots that take every ladder game and answer at once.

Run it by hand: python -m tools.bench.bots
"""

import argparse
import asyncio
import json
import sys
from contextlib import AsyncExitStack
from functools import partial

import aiohttp
from yarl import URL

from games.ai.match.players import parse_player
from games.engine import Variant
from lobby.bots.client.bot import Bot
from lobby.bots.client.link import Site
from tools.bench import load
from tools.bench.slices import Slice, alternate, play_slice, table

BOTS, MOST_SLOWDOWN = 50, 2


async def run_bots(url: str, tokens: list[str]) -> None:
    """What `cave bot --ladder random` does, for them all in one process."""
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:
        for token in tokens:
            session = aiohttp.ClientSession(headers={"Authorization": f"Bearer {token}"})
            site = Site(await stack.enter_async_context(session), URL(url))
            tasks.create_task(Bot(site, parse_player("random"), tuple(Variant), ladder=True).run())


def count_ladder_games(server) -> int:
    count = "print(Game.objects.filter(is_ladder=True).exclude(result='').count())"
    return int(server.shell(count))


async def run(games: int, *, services: bool) -> bool:
    async with AsyncExitStack() as stack:
        quiet, busy = [
            await asyncio.to_thread(stack.enter_context, load.site(services=services))
            for _ in range(2)
        ]
        seed = f"from tools.bench.seed import print_new_bots; print_new_bots({BOTS})"
        tokens = busy.shell(seed)
        # Apart, or their work would hold up the timing of people's moves.
        bots = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "tools.bench.bots", "--play", busy.url, tokens
        )
        stack.push_async_callback(bots.wait)
        stack.callback(bots.kill)
        set_ups = {}
        for name, server in ("No bots", quiet), (f"{BOTS} bots", busy):
            tally = await stack.enter_async_context(load.playing(server, games))
            await tally.pause()
            set_ups[name] = partial(play_slice, server.process.pid, tally)
        before = await asyncio.to_thread(count_ladder_games, busy)
        slices = await alternate(set_ups)
        played = await asyncio.to_thread(count_ladder_games, busy) - before
    usual, beside = map(Slice.total, slices.values())
    print(load.name_of_set_up(services), f"{games} games of people", sep=", ")
    print(table(slices))
    print(f"{played} ladder games meanwhile. Over all: p99 {beside.p99_ms / usual.p99_ms:.2f}×")
    return bool(played) and not beside.lost and beside.p99_ms <= MOST_SLOWDOWN * usual.p99_ms


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, choices=range(5, 501), metavar="N")
    parser.add_argument("--play", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.play:
        asyncio.run(run_bots(arguments.play[0], json.loads(arguments.play[1])))
    sys.stdout.reconfigure(line_buffering=True)
    load.allow_many_sockets()
    verdicts = [asyncio.run(run(arguments.games, services=on)) for on in (False, True)]
    sys.exit(not all(verdicts))
