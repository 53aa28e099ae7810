"""What it costs a real server when a crowd joins the lobby. Linux only; it stays on loopback.

Run it by hand: python -m tools.bench.lobby_joins
"""

import argparse
import asyncio
import json
import os
import sys
import tempfile
import time
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.request import urlopen

from websockets.asyncio.client import connect

from tests.server import Server

CPU_SECONDS_A_PLAYER = 3 / 500
GIVE_UP_AFTER_SECONDS = 120


def cpu_seconds(server):
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    user_ticks, system_ticks = fields[11:13]
    return (int(user_ticks) + int(system_ticks)) / os.sysconf("SC_CLK_TCK")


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
        return cpu_seconds(server)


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
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), CAVE_LIMIT_NEW_GUESTS_A_MINUTE="1000") as server,
    ):
        at_start = cpu_seconds(server)
        cookies = [become_guest(server) for _ in range(options.players)]
        before, began = cpu_seconds(server), time.monotonic()
        spent = asyncio.run(join_all(server, cookies, options.spread)) - before
        elapsed = time.monotonic() - began

    budget = options.players * CPU_SECONDS_A_PLAYER
    print(f"{options.players} first visits to the page: {before - at_start:.2f} s of server CPU")
    print(f"{options.players} joins in {elapsed:.1f} s: {spent:.2f} s of server CPU")
    if spent > budget:
        sys.exit(f"The joins are over their budget of {budget:.1f} s.")


if __name__ == "__main__":
    main()
