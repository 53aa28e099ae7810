"""Simulated players for the benchmark. Each game has one move every two seconds."""

import asyncio
import itertools
import json
import random
import time
from contextlib import AsyncExitStack, aclosing, contextmanager, suppress

from websockets import ConnectionClosed

from games.engine import Position, Variant
from tests.vectors import random_game
from tests.visitor import Visitor, start_online_game

MOVE_SECONDS = 2
#: A pause waits this long for a move, so that a slow one counts in its own slice.
GIVE_UP_SECONDS = 20


def percentile_ms(latencies, share):
    return sorted(latencies)[int(share * (len(latencies) - 1))] * 1000


class Tally:
    """What happened since the last `reset`. Its players move only while `go` is set."""

    def __init__(self):
        self.seated = 0
        self.on_the_way = {}  # when each move that has not arrived was sent
        self.go = asyncio.Event()
        self.reset()

    def reset(self):
        self.latencies = []

    @property
    def lost(self):
        """Moves that are still missing after a whole turn."""
        return self._missing_for(MOVE_SECONDS)

    def _missing_for(self, seconds):
        return sum(time.perf_counter() - at > seconds for at in self.on_the_way.values())

    def percentile_ms(self, share):
        return percentile_ms(self.latencies, share)

    async def pause(self):
        """Send no more moves, and wait until those on the way have arrived or are lost."""
        self.go.clear()
        while len(self.on_the_way) > self._missing_for(GIVE_UP_SECONDS):  # noqa: ASYNC110
            await asyncio.sleep(0.005)

    @contextmanager
    def timing(self, game):
        """Around one move. If it raises, the move stays on the way."""
        self.on_the_way[game] = time.perf_counter()
        yield
        self.latencies.append(time.perf_counter() - self.on_the_way.pop(game))


async def on_the_beat(rng, go):
    """Yields every MOVE_SECONDS from a random start, without drifting when the server is slow.

    It skips beats while `go` is clear, so that the players do not all move as a pause ends.
    """
    first = time.monotonic() + rng.uniform(0, MOVE_SECONDS)
    for beat in itertools.count():
        await asyncio.sleep(first + beat * MOVE_SECONDS - time.monotonic())
        if go.is_set():
            yield


async def discard_messages(line):
    with suppress(ConnectionClosed):
        async for _ in line.connection:
            pass


async def meet_in_the_lobby(url):
    """Two new guests, and the id of their game."""
    visitors = [await Visitor.guest(url) for _ in range(2)]
    return visitors, await start_online_game(*visitors)


async def play_online(meet, seed, tally, arrivals, *, with_lobby, longest=81):
    """Two guests `meet`, play one game, and leave. `arrivals` bounds how many arrive at once."""
    moves = [str(move) for move in random_game(seed, Variant.STANDARD)]
    async with AsyncExitStack() as stack:
        async with arrivals:
            visitors, game_id = await meet()
            seats = [
                await stack.enter_async_context(aclosing(await v.table(game_id))) for v in visitors
            ]
            for visitor in visitors * with_lobby:
                lobby = await stack.enter_async_context(aclosing(await visitor.lobby(game_id)))
                stack.callback(asyncio.create_task(discard_messages(lobby)).cancel)
        tally.seated += 1
        await tally.go.wait()

        beats = on_the_beat(random.Random(seed), tally.go)
        await stack.enter_async_context(aclosing(beats))
        for ply, move in enumerate(moves[:longest]):
            await anext(beats)
            mover, opponent = seats[ply % 2], seats[1 - ply % 2]
            try:
                with tally.timing(seed):
                    await mover.send("move", move=move, ply=ply, think_ms=MOVE_SECONDS * 1000)
                    await opponent.see(" ".join(moves[: ply + 1]))
            except (TimeoutError, ConnectionClosed):
                return
        if longest < len(moves):
            await seats[0].send("resign")
            await seats[0].next("snapshot", lambda snapshot: snapshot["reason"])


async def play_the_computer(url, seed, go):
    """Level 5, game after game. The player moves at the same pace as everyone else."""
    rng, visitor = random.Random(seed), await Visitor.guest(url)
    async with aclosing(on_the_beat(rng, go)) as beats:
        while True:
            game_id = await asyncio.to_thread(visitor.start_computer_game, 5)
            async with aclosing(await visitor.table(game_id)) as line:
                game = line.game
                while not game["reason"]:
                    await anext(beats)
                    ply = len(game["moves"])
                    move = rng.choice(Position().play(*game["moves"]).legal_moves)
                    await line.send("move", move=str(move), ply=ply)
                    game = await line.next(
                        "snapshot", lambda s, ply=ply: s["reason"] or len(s["moves"]) == ply + 2
                    )


async def watch_the_lobby(url):
    """Has the server list everyone who is online, every second."""
    visitor = await Visitor.guest(url)
    async with aclosing(await visitor.lobby()) as lobby:
        await discard_messages(lobby)


async def echo(url, seed, tally, arrivals):
    """Two sockets that take turns to send a move and hear it back."""
    async with arrivals:
        lines = [await Visitor(url).open("/") for _ in range(2)]
    tally.seated += 1
    await tally.go.wait()
    text = json.dumps({"type": "move", "move": "e5", "ply": 10, "think_ms": 2000})
    beats = on_the_beat(random.Random(seed), tally.go)
    async with aclosing(lines[0]), aclosing(lines[1]), aclosing(beats):
        for line in itertools.cycle(lines):
            await anext(beats)
            with tally.timing(seed):
                await line.connection.send(text)
                await line.connection.recv()
