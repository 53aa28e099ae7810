"""Looks for leaks: games come and go for ten minutes, and the process is read after each."""

import asyncio
import itertools
import re
import time
from functools import partial

import psutil

from tests.services import free_port
from tests.visitor import Visitor
from tools.bench import players
from tools.bench.load import ARRIVING_AT_ONCE, site


def soak():
    port = free_port()
    with site(CAVE_METRICS_PORT=str(port)) as server:
        asyncio.run(_soak(server, Visitor(f"http://127.0.0.1:{port}")))


async def _soak(server, metrics, games=50, minutes=10):
    tally, arrivals, seeds = players.Tally(), asyncio.Semaphore(ARRIVING_AT_ONCE), itertools.count()
    process, began = psutil.Process(server.process.pid), time.monotonic()
    meet = partial(players.meet_in_the_lobby, server.url)
    tally.go.set()

    async def come_and_go():
        for seed in seeds:
            longest = 6 + seed % 50
            await players.play_online(meet, seed, tally, arrivals, with_lobby=True, longest=longest)

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(come_and_go()) for _ in range(games)]
        for minute in range(1, minutes + 1):
            await asyncio.sleep(began + minute * 60 - time.monotonic())
            text = metrics.fetch("/metrics").body.decode()
            gauges = dict(re.findall(r"^cave_(\w+) (\d+)", text, re.MULTILINE))
            (rows,) = server.sql("SELECT count(*) FROM games_connection")[0]
            print(
                f"Minute {minute}: {process.memory_info().rss / 1e6:.0f} MB, {gauges['tasks']} "
                f"tasks, {gauges['sockets']} sockets, {rows} connection rows, {process.num_fds()} "
                f"files, {process.num_threads()} threads, {tally.seated} games so far, "
                f"p99 {tally.percentile_ms(0.99):.0f} ms, {tally.lost} lost"
            )
            tally.reset()
        for task in tasks:
            task.cancel()
