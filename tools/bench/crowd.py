"""Time one process as the pages of 500 games come back after a restart, then all hang up."""

import argparse
import asyncio
import itertools
import random
import time
from contextlib import suppress

import psycopg
from websockets import WebSocketException

from tests.services import wait_until
from tools.bench import load
from tools.bench.load import cpu_seconds

GIVE_UP_SECONDS = 180
#: What socket.js allows, in seconds: for each handshake in turn, and then for the first message.
HANDSHAKES, OPENING = (4, 4, 4, 13), 30


async def connect_like_a_page(visitor, path, rng):
    """A page that has been trying for a while. It hangs up on a slow answer, and tries again."""
    await asyncio.sleep(rng.uniform(0, 4))
    failures = rng.randrange(4)
    while True:
        line = None
        with suppress(OSError, WebSocketException):
            async with asyncio.timeout(HANDSHAKES[failures % 4]):
                line = await visitor.open(path)
            async with asyncio.timeout(OPENING):
                await line.connection.recv()
            return line
        failures += 1
        if line:
            line.connection.transport.abort()
        await asyncio.sleep(rng.uniform(2, 4))


async def come(server, meetings, occasion):
    began, rng = time.monotonic(), random.Random(0)
    cpu_before = cpu_seconds(server.process.pid)

    async def open_all(kind):
        seats = [(v, f"/ws/{kind}/{game_id}/") for visitors, game_id in meetings for v in visitors]
        lines = await asyncio.gather(*(connect_like_a_page(*seat, rng) for seat in seats))
        print(f"{occasion}, {len(lines)} {kind} sockets opened in {time.monotonic() - began:.1f} s")
        return lines

    async with asyncio.timeout(GIVE_UP_SECONDS):
        kinds = await asyncio.gather(open_all("play"), open_all("lobby"))
    print(f"That took {cpu_seconds(server.process.pid) - cpu_before:.1f} s of the server's CPU")
    return list(itertools.chain(*kinds))


async def come_and_go(server, games):
    meet = load.seat_players(server, games)
    meetings = [await meet() for _ in range(games)]
    await come(server, meetings, "At first")
    await asyncio.to_thread(server.stop)
    await asyncio.to_thread(server.start)
    lines = await come(server, meetings, "After a restart")

    with psycopg.connect(server.environment["DATABASE_URL"], autocommit=True) as database:
        began = time.monotonic()
        for line in lines:
            line.connection.transport.abort()
        anyone = "SELECT 1 FROM games_connection LIMIT 1"
        await asyncio.to_thread(wait_until, lambda: not database.execute(anyone).fetchall())
        print(f"Their leaving was recorded in {time.monotonic() - began:.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    load.allow_many_sockets()
    arguments = parser.parse_args()
    with load.site(services=True) as running:
        asyncio.run(come_and_go(running, arguments.games))
