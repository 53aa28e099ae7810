"""Inject faults into games on short clocks, on loopback. Exit status 1 if a player was wronged."""

import argparse
import asyncio
import itertools
import random
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from tools.chaos.set_ups import SET_UPS
from tools.chaos.trial import run_trial

SHORTEST_SECONDS = 0.5


def run(name, arguments):
    rng, kind = random.Random(f"{arguments.seed} {name}"), SET_UPS[name]
    faults = [fault for fault in kind.FAULTS if fault.startswith(arguments.only)]
    with tempfile.TemporaryDirectory(prefix="cave-chaos-") as folder, kind() as set_up:
        set_up.open(Path(folder))
        for fault in itertools.islice(itertools.cycle(faults), arguments.faults):
            seconds = rng.uniform(SHORTEST_SECONDS, arguments.longest)
            hold = partial(time.sleep, seconds)
            report = asyncio.run(run_trial(set_up, fault, hold, rng.random()))
            print(
                f"{name}, {fault} for {seconds:.1f} s: {report.moves} moves, overcharged "
                f"{report.most_overcharged_ms} ms, playing {report.recovery_seconds:.1f} s later",
                *report.problems,
                sep="\n    ",
                flush=True,
            )
            yield report


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set-up", choices=SET_UPS, help="one of them; by default, each in turn")
    parser.add_argument("--faults", type=int, default=100, help="how many, for each set-up")
    parser.add_argument("--only", default="", help="the start of a fault's name, such as redis")
    parser.add_argument("--longest", type=float, default=14, help="seconds that a fault may last")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    names = [arguments.set_up] if arguments.set_up else SET_UPS
    reports = [report for name in names for report in run(name, arguments)]
    if not reports:
        parser.error("no fault was chosen")
    wrong = sum(bool(report.problems) for report in reports)
    print(
        f"{len(reports)} faults, {sum(report.moves for report in reports)} moves, {wrong} with "
        f"problems; overcharged {max(report.most_overcharged_ms for report in reports)} ms at most"
    )
    return bool(wrong)


sys.exit(main())
