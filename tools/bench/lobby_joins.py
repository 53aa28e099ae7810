"""What it costs a real server when a crowd joins the lobby. It stays on loopback.

Run it by hand: python -m tools.bench.lobby_joins
"""

import argparse
import asyncio
import json
import sys
import time
from http.cookies import SimpleCookie
from urllib.request import urlopen

from websockets.asyncio.client import connect

from tools.bench.load import cpu_seconds, site

CPU_SECONDS_A_PLAYER = 3 / 500
GIVE_UP_AFTER_SECONDS = 120


def become_guest(server):
    with urlopen(f"{server.url}/lobby/", timeout=30) as page:
        cookies = SimpleCookie("; ".join(page.headers.get_all("Set-Cookie")))
    return f"sessionid={cookies['sessionid'].value}"


async def join(server, cookie, crowd, delay, all_here):
    """Stay until every player has been told that the whole crowd is online."""
    await asyncio.sleep(delay)
    async with connect(
        f"ws://127.0.0.1:{server.port}/ws/lobby/",
        origin=server.url,
        additional_headers={"Cookie": cookie},
        open_timeout=None,
        proxy=None,
    ) as socket:
        while json.loads(await socket.recv()).get("others") != crowd - 1:
            pass
        await all_here.wait()
        return cpu_seconds(server.process.pid)


async def join_all(server, cookies, spread):
    crowd, all_here = len(cookies), asyncio.Barrier(len(cookies))
    async with asyncio.timeout(GIVE_UP_AFTER_SECONDS):
        readings = await asyncio.gather(
            *(join(server, c, crowd, spread * n / crowd, all_here) for n, c in enumerate(cookies))
        )
    return min(readings)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=500, choices=range(2, 1001), metavar="N")
    parser.add_argument(
        "--spread", type=int, default=5, choices=range(61), metavar="SECONDS", help="of arrivals"
    )
    options = parser.parse_args()
    with site() as server:
        at_start = cpu_seconds(server.process.pid)
        cookies = [become_guest(server) for _ in range(options.players)]
        before, began = cpu_seconds(server.process.pid), time.monotonic()
        spent = asyncio.run(join_all(server, cookies, options.spread)) - before
        elapsed = time.monotonic() - began

    budget = options.players * CPU_SECONDS_A_PLAYER
    print(f"{options.players} first visits to the page: {before - at_start:.2f} s of server CPU")
    print(f"{options.players} joins in {elapsed:.1f} s: {spent:.2f} s of server CPU")
    if spent > budget:
        sys.exit(f"The joins are over their budget of {budget:.1f} s.")


if __name__ == "__main__":
    main()
