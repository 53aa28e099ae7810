"""What 100,000 waiting days games cost an idle process, and their player's home page."""

import argparse
import statistics
import time
from pathlib import Path

import psutil

from tests.visitor import Visitor
from tools.bench import load

SETTLING_SECONDS, MEASURED_SECONDS = 10, 60


def seed(server, games):
    """Returns the session of a player who has 20 of them."""
    command = f"from tools.bench.seed import add_waiting_games; add_waiting_games({games})"
    return server.shell(command).strip()


def cpu_seconds(server):
    """Of all its threads, finer than the clock ticks that psutil counts in."""
    threads = psutil.Process(server.process.pid).threads()
    paths = (Path(f"/proc/{server.process.pid}/task/{one.id}/schedstat") for one in threads)
    return sum(int(path.read_text().split()[0]) for path in paths) / 1e9


def home_page_ms(server, session):
    visitor, times = Visitor.returning(server.url, session), []
    for _ in range(30):
        began = time.perf_counter()
        assert visitor.fetch("/").body.count(b'href="/play/') >= 20
        times.append(time.perf_counter() - began)
    return statistics.median(times) * 1000


def compare(games, *, services):
    """The two sites idle side by side, so that they meet the same noise."""
    with load.site(services=services) as few, load.site(services=services) as many:
        sessions = seed(few, 20), seed(many, games)
        time.sleep(SETTLING_SECONDS)
        before = [cpu_seconds(server) for server in (few, many)]
        time.sleep(MEASURED_SECONDS)
        idle = [cpu_seconds(s) - at for s, at in zip((few, many), before, strict=True)]
        pages = list(map(home_page_ms, (few, many), sessions))
    print(
        f"{load.name_of_set_up(services)}, 20 games and {games:,}: "
        f"{idle[0]:.2f} and {idle[1]:.2f} s of CPU in {MEASURED_SECONDS} s, "
        f"{idle[1] / idle[0]:.2f}x; the home page in {pages[0]:.0f} and {pages[1]:.0f} ms",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--games", type=int, default=100_000, choices=range(20, 200_001), metavar="N"
    )
    arguments = parser.parse_args()
    for services in False, True:
        compare(arguments.games, services=services)
