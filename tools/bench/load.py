"""What the benchmarks share: a real site on loopback, and games that go on in it."""

import asyncio
import json
import resource
import tempfile
from contextlib import ExitStack, asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path

import psutil

from tests.server import Server
from tests.services import Postgres, Redis
from tests.visitor import Visitor
from tools.bench import players

WARM_UP_SECONDS = 4
ARRIVING_AT_ONCE = 40
#: Where players have lobby sockets, this many more guests look at the lobby itself.
SPECTATORS = 20


def allow_many_sockets():
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20_000), most_files))


def cpu_seconds(pid):
    return sum(psutil.Process(pid).cpu_times()[:2])


def name_of_set_up(services):
    return "PostgreSQL and Redis" if services else "SQLite"


@contextmanager
def site(*, services=False, **environment):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if services:
            environment["DATABASE_URL"] = stack.enter_context(Postgres()).url
            environment["REDIS_URL"] = stack.enter_context(Redis()).url
        # Every player comes from one address.
        environment["CAVE_LIMIT_NEW_GUESTS_A_MINUTE"] = "100000"
        server = stack.enter_context(Server(folder, **environment))
        stack.callback(server.kill)  # it would first record every player's leaving
        yield server


def seat_players(server, games):
    """Start games behind the scenes, and return a way for each pair of players to meet."""
    seed = f"from tools.bench.seed import print_new_games; print_new_games({games})"
    lines = server.shell(seed).splitlines()
    assert len(lines) == games

    async def meet():
        game_id, session_keys = json.loads(lines.pop())
        return [Visitor.returning(server.url, key) for key in session_keys], game_id

    return meet


@asynccontextmanager
async def in_background(coroutines):
    """They run until the block ends. If one fails, so does the block."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(one) for one in coroutines]
        yield
        for task in tasks:
            task.cancel()


@asynccontextmanager
async def warmed_up(play, games):
    """So many games of `play` go on, already warmed up. Gives the tally of their moves."""
    tally, arrivals = players.Tally(), asyncio.Semaphore(ARRIVING_AT_ONCE)
    async with in_background(play(seed, tally, arrivals) for seed in range(games)):
        while tally.seated < games:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        tally.go.set()
        await asyncio.sleep(WARM_UP_SECONDS)
        yield tally


@asynccontextmanager
async def playing(server, games, *, with_lobby=False):
    """So many online games go on, already warmed up. Gives the tally of their moves."""
    meet = await asyncio.to_thread(seat_players, server, games)
    onlookers = (players.watch_the_lobby(server.url) for _ in range(SPECTATORS * with_lobby))
    play = partial(players.play_online, meet, with_lobby=with_lobby)
    async with in_background(onlookers), warmed_up(play, games) as tally:
        yield tally
