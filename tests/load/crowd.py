"""Time one process as the pages of 500 games all connect, and then all hang up. On loopback."""

import asyncio
import itertools
import time

import psycopg

from tests.load import bench
from tests.services import wait_until

GAMES = 500
#: Pages try to reconnect within this long of each other.
SPREAD_SECONDS = 5


async def come_and_go(server):
    meet = bench.seat_players(server, GAMES)
    meetings = [await meet() for _ in range(GAMES)]

    async def connect(number, visitors, game_id):
        await asyncio.sleep(number / GAMES * SPREAD_SECONDS)
        opening = (kind(game_id) for v in visitors for kind in (v.table, v.lobby))
        return await asyncio.gather(*opening)

    began = time.monotonic()
    by_game = await asyncio.gather(*(connect(n, *meeting) for n, meeting in enumerate(meetings)))
    print(f"{4 * GAMES} sockets were served in {time.monotonic() - began:.1f} s")

    with psycopg.connect(server.environment["DATABASE_URL"], autocommit=True) as database:
        began = time.monotonic()
        for line in itertools.chain(*by_game):
            line.connection.transport.abort()
        anyone = "SELECT 1 FROM games_connection LIMIT 1"
        await asyncio.to_thread(wait_until, lambda: not database.execute(anyone).fetchall())
        print(f"Their leaving was recorded in {time.monotonic() - began:.1f} s")


if __name__ == "__main__":
    bench.allow_many_sockets()
    with bench.site(services=True) as running:
        asyncio.run(come_and_go(running))
