"""One fault, in the middle of a few games on short clocks."""

import asyncio
import random
import time
from dataclasses import dataclass

from games.engine import Variant
from tests.vectors import random_game
from tests.visitor import Visitor, start_online_game
from tools.chaos.ledger import Ledger
from tools.chaos.player import Player

GAMES = 4
#: Less than many faults last, and more than a player here ever needs.
CLOCK_MS = 5000
PLIES_BEFORE, PLIES_AFTER = 3, 4
RECOVERY_SECONDS = 60


@dataclass
class Report:
    problems: list[str]
    moves: int
    most_overcharged_ms: int
    #: From the fault's end until every game had had another move.
    recovery_seconds: float


async def run_trial(set_up, fault, meanwhile, seed):
    """The fault lasts until `meanwhile` returns."""
    rng = random.Random(seed)
    tables = [await _seat_two(set_up, rng) for _ in range(GAMES)]
    ledgers = [ledger for ledger, _ in tables]
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(player.play()) for _, pair in tables for player in pair]
        await _play_on(tables, PLIES_BEFORE)
        await asyncio.to_thread(_hold, set_up, fault, meanwhile)
        mended_at = time.monotonic()
        await _play_on(tables, 1)
        recovery_seconds = time.monotonic() - mended_at
        await _play_on(tables, PLIES_AFTER)
        for task in tasks:
            task.cancel()
    problems = [problem for one in ledgers for problem in one.audit(*_close(set_up, one.game_id))]
    most = max(ms for ledger in ledgers for ms in ledger.overcharged_ms.values())
    return Report(problems, sum(one.acknowledged for one in ledgers), most, recovery_seconds)


async def _seat_two(set_up, rng):
    urls = [server.url for server in set_up.servers]
    visitors = [await Visitor.guest(urls[0]) for _ in range(2)]
    game_id = await start_online_game(*visitors)
    set_up.sql(
        """UPDATE games_game SET time_control = '1+1', x_ms = ?, o_ms = ?, version = version + 1
           WHERE id = ? RETURNING id""",
        *(CLOCK_MS, CLOCK_MS, game_id),
    )
    ledger = Ledger(game_id, _long_game(rng), {"x": CLOCK_MS, "o": CLOCK_MS})
    players = [
        Player(visitor, side, ledger, urls, random.Random(rng.random()))
        for visitor, side in zip(visitors, "xo", strict=True)
    ]
    return ledger, players


def _long_game(rng):
    """Without its last move, so that only a fault can end it."""
    while len(moves := random_game(rng.random(), Variant.STANDARD)) < 60:
        pass
    return [str(move) for move in moves[:-1]]


def _hold(set_up, fault, meanwhile):
    with set_up.fault(fault):
        meanwhile()


async def _play_on(tables, plies):
    """Until each game has had so many more moves, or has ended."""
    give_up_at = time.monotonic() + RECOVERY_SECONDS
    goals = [min(ledger.acknowledged + plies, len(ledger.script)) for ledger, _ in tables]
    for goal, (ledger, players) in zip(goals, tables, strict=True):
        while ledger.acknowledged < goal and not any(one.game["reason"] for one in players):
            if time.monotonic() > give_up_at:
                ledger.problems.append(f"it stood still for {RECOVERY_SECONDS} s")
                break
            await asyncio.sleep(0.05)


def _close(set_up, game_id):
    """Its moves and its ending. The game then stays out of the next trial."""
    (row,) = set_up.sql("SELECT moves, reason FROM games_game WHERE id = ?", game_id)
    set_up.sql(
        """UPDATE games_game SET finished_at = created_at, reason = 'aborted', deadline = NULL,
           version = version + 1 WHERE id = ? RETURNING id""",
        game_id,
    )
    return row
