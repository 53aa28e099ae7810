"""Levels in the browser against the same levels on the server."""

import argparse
import random
import shlex
from contextlib import ExitStack
from pathlib import Path

from games.ai import LEVELS
from games.ai.arguments import positive_number
from games.ai.match.games import draw_openings
from games.ai.match.statistics import summarise
from games.engine import Variant
from tests.computer.node import command_for
from tools.calibration.matches import collect, make_player, play_pairs


def play(level, variant, pair_count, record):
    openings = draw_openings("mixed", pair_count, random.Random(1))
    with command_for("ugi.js") as command, ExitStack() as cleanup:
        # A UGI player must be given a limit, which a level ignores.
        description = f"ugi:nodes=1,Level={level}:{shlex.join(command)}"
        browser = make_player(description, variant, 0, cleanup)

        def play_pair(seed):
            server = make_player(f"level:{level}", variant, seed, cleanup)
            return next(play_pairs(browser, server, variant, [openings[seed]]))

        return collect(play_pair, pair_count, record)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", type=int, choices=LEVELS, nargs="+")
    parser.add_argument("--variant", type=Variant, choices=list(Variant), default=Variant.STANDARD)
    parser.add_argument("--pairs", type=positive_number, default=100, help="of games")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="results so far, to resume")
    args = parser.parse_args()
    for level in args.levels:
        record = args.keep and args.keep / f"{args.variant}-{level}.json"
        pairs = play(level, args.variant, args.pairs, record)
        print(f"level {level}, {args.variant}, {2 * len(pairs)} games: {summarise(pairs)}")
