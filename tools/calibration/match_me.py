"""Players of fixed strength against Match me: python -m tools.calibration.match_me

Each starts as a newcomer several times over, and plays from the empty board. After the first ten
games of each start, it should score 40 to 60%. OpenSpiel needs requirements-bench.txt.
"""

import argparse
import random
import sys
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean

from games.ai.arguments import positive_number
from games.engine import Mark, Variant
from games.ratings.solo import Solo
from tools.calibration.matches import collect, make_player, play_game

SETTLING_GAMES, GAMES = 10, 30
LEAST, MOST = 0.4, 0.6

#: The player, the variant, the marks that it takes in turn, and how often it starts anew.
CASES = (
    ("level:1", Variant.STANDARD, "x", 5),
    ("level:2", Variant.MOST_BOARDS, "x", 5),
    ("level:3", Variant.STANDARD, "o", 5),
    ("level:4", Variant.MOST_BOARDS, "xo", 5),
    ("openspiel:10", Variant.STANDARD, "x", 5),
    ("openspiel:100", Variant.STANDARD, "xo", 5),
    ("openspiel:1000", Variant.STANDARD, "x", 4),
    ("openspiel:4000", Variant.STANDARD, "x", 2),
    ("nodes:100", Variant.MOST_BOARDS, "x", 3),
    ("nodes:1000", Variant.STANDARD, "x", 3),
)


def play_career(description, variant, marks, seed, games=GAMES):
    """A newcomer's score in each game, and last rating."""
    rng, solo, scores = random.Random(f"{description} {seed}"), Solo(), []
    with ExitStack() as cleanup:
        player = make_player(description, variant, rng.getrandbits(64), cleanup)
        for mark in islice(cycle(map(Mark, marks)), games):
            rating = solo.opponent(variant, mark)
            opponent = make_player(f"rating:{rating}", variant, rng.getrandbits(64), cleanup)
            if mark is Mark.X:
                scores.append(play_game(player, opponent, variant, []))
            else:
                scores.append(1 - play_game(opponent, player, variant, []))
            solo = solo.after(scores[-1], rating, mark)
    return scores, solo.rating


def report(description, variant, marks, count, folder):
    record = folder and folder / f"{description} {variant} {marks}.json"
    careers = collect(partial(play_career, description, variant, marks), count, record)
    settled = [fmean(scores[SETTLING_GAMES:]) for scores, _ in careers]
    print(
        f"{description}, {variant}, as {marks}, {count * (GAMES - SETTLING_GAMES)} games: "
        f"{fmean(settled):.1%} (each start {min(settled):.1%} to {max(settled):.1%}), "
        f"rated {fmean(rating for _, rating in careers):.0f}",
        flush=True,
    )
    return LEAST <= fmean(settled) <= MOST


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", help="others, as for games.ai.match, to play X")
    parser.add_argument("--starts", type=positive_number, default=5, help="for those others")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="results so far, to resume")
    args = parser.parse_args()
    cases = [(player, Variant.STANDARD, "x", args.starts) for player in args.players] or CASES
    met = [report(*case, args.keep) for case in cases]
    sys.exit(not all(met))
