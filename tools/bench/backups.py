"""Time moves during back-ups of a large site, and the memory of a back-up and of a restore."""

import argparse
import asyncio
import os
import subprocess
import sys
import time
from functools import partial

from tools.bench import load
from tools.bench.slices import Slice, alternate, play_slice, table

SIZES = 10_000, 100_000
#: A slice waits for its last back-up. More of them would outlast the shorter games.
ROUNDS = 5
MOST_SLOWDOWN, MOST_GROWTH = 3, 1.1


def grow(server, games):
    seed = f"from tools.bench.seed import add_history; add_history({games})"
    server.shell(seed)


def cost_of(server, *arguments):
    """A command's seconds, and its peak of memory in MB."""
    began = time.monotonic()
    with subprocess.Popen(
        [*server.command, *arguments],
        cwd=server.project,
        env=server.environment,
        stdout=subprocess.DEVNULL,
    ) as command:
        _, status, usage = os.wait4(command.pid, 0)
    assert status == 0
    return time.monotonic() - began, usage.ru_maxrss / 1000


async def time_moves(server, games, file):
    """Quiet slices take turns with those in which one back-up follows another."""
    async with load.playing(server, games) as tally:
        quiet = partial(play_slice, server.process.pid, tally)
        busy = partial(quiet, partial(server.do, "backup", file))
        slices = await alternate({"Quiet": quiet, "During back-ups": busy}, ROUNDS)
    usual, during = map(Slice.total, slices.values())
    print(table(slices))
    print(f"  The slowest of {len(during.latencies)} moves took {during.slowest_ms:.0f} ms")
    return not (usual.lost or during.lost) and during.p99_ms <= MOST_SLOWDOWN * usual.p99_ms


def run(games, *, services):
    print(load.name_of_set_up(services))
    with load.site(services=services) as server:
        files, backups = [server.data_dir / f"{size}.zip" for size in SIZES], []
        for file, more in zip(files, (SIZES[0], SIZES[1] - SIZES[0]), strict=True):
            grow(server, more)
            backups.append(cost_of(server, "backup", file))
        is_quick = asyncio.run(time_moves(server, games, server.data_dir / "during.zip"))
        server.kill()
        restores = [cost_of(server, "restore", "--no-input", file) for file in files]
        for size, file, backup, restore in zip(SIZES, files, backups, restores, strict=True):
            print(
                f"  {size:,} games: a file of {file.stat().st_size / 1e6:.1f} MB;",
                "back-up {:.1f} s and {:.0f} MB;".format(*backup),
                "restore {:.1f} s and {:.0f} MB".format(*restore),
            )
    return is_quick and all(big[1] <= MOST_GROWTH * small[1] for small, big in (backups, restores))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="how many are being played")
    arguments = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    load.allow_many_sockets()
    verdicts = [run(arguments.games, services=services) for services in (False, True)]
    sys.exit(not all(verdicts))
