"""What a move costs one server process, on loopback. Every scenario stops by itself.

A scenario's set-ups all run at once, and their players take turns to move. A ratio is the median
over the rounds, with the lowest and the highest in brackets.
"""

import argparse
import asyncio
import socket
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial

import psutil

from tests.server import Server
from tests.services import free_port, wait_until
from tools.bench import load, players
from tools.bench.slices import ROUNDS, Slice, alternate, play_slice, table
from tools.bench.soak import soak

COMPUTER_GAMES = 5
POSTGRES = "PostgreSQL and Redis"

SetUps = dict[str, Callable[[], Awaitable[Slice]]]


@dataclass
class PausedSite:
    server: Server
    tally: players.Tally

    async def play(self) -> Slice:
        return await play_slice(self.server.process.pid, self.tally)

    @property
    def megabytes(self) -> float:
        return psutil.Process(self.server.process.pid).memory_info().rss / 1e6


@asynccontextmanager
async def paused_site(
    games: int, *, services: bool = False, with_lobby: bool = False
) -> AsyncIterator[PausedSite]:
    async with AsyncExitStack() as stack:
        # In a thread, since another site's players must go on answering its pings.
        server = await asyncio.to_thread(stack.enter_context, load.site(services=services))
        tally = await stack.enter_async_context(load.playing(server, games, with_lobby=with_lobby))
        await tally.pause()
        yield PausedSite(server, tally)


@asynccontextmanager
async def paused_echo(games: int) -> AsyncIterator[Callable[[], Awaitable[Slice]]]:
    port = free_port()
    command = [sys.executable, "-m", "tools.bench.echo", str(port)]
    with subprocess.Popen(command) as server:  # noqa: ASYNC220
        try:
            wait_until(lambda: socket.create_connection(("127.0.0.1", port))).close()
            play = partial(players.echo, f"http://127.0.0.1:{port}")
            async with load.warmed_up(play, games) as tally:
                await tally.pause()
                yield partial(play_slice, server.pid, tally)
        finally:
            server.kill()


async def compare(set_ups: SetUps, rounds: int) -> None:
    psutil.cpu_times_percent()  # the next call counts from this one
    print(table(await alternate(set_ups, rounds)))
    stolen = getattr(psutil.cpu_times_percent(), "steal", 0)
    print(f"The machine's host gave {stolen:.0f}% of its time to others. Much of it spoils a run.")


async def cost(games: int, rounds: int) -> None:
    async with (
        paused_echo(games) as echo,
        paused_site(games) as sqlite,
        paused_site(games, services=True) as postgres,
    ):
        set_ups = {"daphne, only echoing": echo, "SQLite": sqlite.play, POSTGRES: postgres.play}
        await compare(set_ups, rounds)


async def lobby(games: int, rounds: int) -> None:
    async with (
        paused_site(games, services=True) as without,
        paused_site(games, services=True, with_lobby=True) as beside,
    ):
        await compare({POSTGRES: without.play, "And lobby sockets": beside.play}, rounds)


async def latency(games: int, rounds: int) -> None:
    """Every player has a lobby socket too."""
    thinking = asyncio.Event()

    async def beside_the_computer() -> Slice:
        thinking.set()
        measured = await sqlite.play()
        thinking.clear()
        return measured

    async with (
        paused_site(games, with_lobby=True) as sqlite,
        paused_site(games, with_lobby=True, services=True) as postgres,
        load.in_background(
            players.play_the_computer(sqlite.server.url, seed, thinking)
            for seed in range(COMPUTER_GAMES)
        ),
    ):
        await beside_the_computer()  # its games begin, and its first searches warm it up
        await asyncio.sleep(players.MOVE_SECONDS)
        # In this order, a search that outlasts its slice never runs into the baseline's.
        computer = f"SQLite and {COMPUTER_GAMES} level-5 games"
        set_ups = {"SQLite": sqlite.play, POSTGRES: postgres.play, computer: beside_the_computer}
        await compare(set_ups, rounds)


async def growth(games: int, rounds: int) -> None:
    fewer, more = games // 5, games * 2
    async with paused_site(fewer) as small, paused_site(more) as large:
        set_ups = {f"SQLite, {fewer:,} games": small.play, f"{more:,} games": large.play}
        await compare(set_ups, rounds)
        a_socket = (large.megabytes - small.megabytes) * 1000 / (2 * (more - fewer))
        print(f"{large.megabytes:.0f} MB with {2 * more:,} sockets, {a_socket:.0f} KB for each")


COMPARISONS = {"cost": cost, "lobby": lobby, "latency": latency, "growth": growth}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    scenarios = [*COMPARISONS, "soak"]
    parser.add_argument("scenarios", nargs="*", help=f"any of {', '.join(scenarios)}")
    parser.add_argument(
        "--games",
        type=int,
        default=500,
        choices=range(5, 2001),
        metavar="N",
        help="how many; growth compares a fifth of them with twice as many",
    )
    parser.add_argument("--rounds", type=int, default=ROUNDS, choices=range(1, ROUNDS + 1))
    arguments = parser.parse_args()
    if unknown := set(arguments.scenarios) - set(scenarios):
        parser.error(f"there is no scenario {unknown.pop()}")
    sys.stdout.reconfigure(line_buffering=True)
    load.allow_many_sockets()
    for name in arguments.scenarios or ["cost"]:
        if name == "soak":
            soak()
        else:
            print(f"\n{name}, --games {arguments.games} --rounds {arguments.rounds}")
            asyncio.run(COMPARISONS[name](arguments.games, arguments.rounds))
