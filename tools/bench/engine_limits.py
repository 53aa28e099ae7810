"""The computer's time and memory against its limits: python -m tools.bench.engine_limits"""

import sys
import time
from statistics import median

import psutil

from games.ai import LEVELS, choose_move, warm_up
from games.ai.kernels.tree import ROOT
from games.ai.search import Searcher
from games.engine import Position, Variant
from tests.vectors import ENDGAMES, position_of

MOST_PROOF_MS, MOST_MOVE_MS, MOST_MEGABYTES = 20, 300, 64
ENOUGH_TO_FILL_A_TREE = 500_000


def report(what, times_ms, limit):
    print(f"{what}: median {median(times_ms):.1f} ms, longest {max(times_ms):.1f} ms")
    return max(times_ms) <= limit


def measure_memory():
    before = psutil.Process().memory_info().rss
    searcher = Searcher()
    for variant in Variant:
        searcher.analyse(Position(variant), ENOUGH_TO_FILL_A_TREE)
    megabytes = (psutil.Process().memory_info().rss - before) / 1e6
    print(f"A search that has filled its tree holds {megabytes:.1f} MB")
    return megabytes <= MOST_MEGABYTES


def time_proofs():
    searcher, times_ms = Searcher(), []
    root = searcher._tree.nodes[ROOT]
    for endgame in ENDGAMES:
        position = position_of(endgame)
        searcher.forget()
        began = time.process_time()
        best = searcher.analyse(
            position, should_stop=lambda: root["at_least"] == root["at_most"]
        ).best
        times_ms.append(1000 * (time.process_time() - began))
        assert endgame["values"][str(best.move)] == max(endgame["values"].values())
    return report(f"Proving {len(times_ms)} endgames", times_ms, MOST_PROOF_MS)


def time_the_best_level():
    times_ms = []
    for variant in Variant:
        position = Position(variant)
        while not position.outcome:
            began = time.process_time()
            position = position.play(choose_move(position, max(LEVELS), seed=1))
            times_ms.append(1000 * (time.process_time() - began))
    return report(f"{len(times_ms)} moves of level {max(LEVELS)}", times_ms, MOST_MOVE_MS)


if __name__ == "__main__":
    warm_up()
    sys.exit(not all([measure_memory(), time_proofs(), time_the_best_level()]))
