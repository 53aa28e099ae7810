"""A class plays level 5 on a real server over loopback, and all move at the same moment.

Run it by hand: python -m tools.bench.class_replies
"""

import asyncio
import random
import time
from contextlib import aclosing
from statistics import median

from games.engine import Position
from tests.visitor import Visitor
from tools.bench.load import site

PUPILS, TURNS = 40, 8


async def play(url: str, seed: int, turn: asyncio.Barrier) -> list[float]:
    """The seconds from each move to its reply. No game can end this soon."""
    rng, visitor, waits = random.Random(seed), await Visitor.guest(url), []
    game_id = await asyncio.to_thread(visitor.start_computer_game, 5)
    async with aclosing(await visitor.table(game_id)) as line:
        game = line.game
        for ply in range(0, 2 * TURNS, 2):
            move = rng.choice(Position().play(*game["moves"]).legal_moves)
            await turn.wait()
            began = time.perf_counter()
            await line.send("move", move=str(move), ply=ply)
            game = await line.next("snapshot", lambda s, ply=ply: len(s["moves"]) == ply + 2)
            waits.append(time.perf_counter() - began)
    return waits


async def report(url: str, pupils: int) -> None:
    turn = asyncio.Barrier(pupils)
    games = await asyncio.gather(*(play(url, seed, turn) for seed in range(pupils)))
    waits = [wait for game in games for wait in game]
    print(f"{pupils} at once: a median of {median(waits):.3f} s, and {max(waits):.3f} s at worst")


if __name__ == "__main__":
    with site() as server:
        for pupils in 1, PUPILS:
            asyncio.run(report(server.url, pupils))
