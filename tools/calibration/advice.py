"""Audits the advice at mistakes and blunders against much longer searches. It needs no server.

Run it by hand: python -m tools.calibration.advice [--faults 300] [--seed 0]
"""

import argparse
import itertools
import random
import sys

from games.ai import analyse, choose_move
from games.ai.review import Grade, review_move
from games.ai.review.inquiry import PHASES, phase_of
from games.ai.review.judge import THRESHOLDS
from games.engine import Move, Position, Variant, format_fen

#: Of each move's search in the audit, by phase. That is at least 30 times a review's longest.
EXPANSIONS = dict(zip(PHASES, (300_000, 300_000, 360_000, 720_000, 2_000_000), strict=True))
#: Of the search for a move that the review has overlooked.
OVERVIEW = dict(zip(PHASES, (45_000, 45_000, 120_000, 240_000, 240_000), strict=True))
MOST_WRONG = 0.02
LEVELS_AUDITED = (2, 3, 4)
#: A move that gains fewer points than this is no better.
LEAST_GAIN = 1


def grave_faults(first_seed):
    """From games between levels picked at random, in both variants by turns."""
    for seed in itertools.count(first_seed):
        levels = random.Random(seed).choices(LEVELS_AUDITED, k=2)
        position = Position(list(Variant)[seed % 2])
        while not position.outcome:
            move = choose_move(position, levels[position.ply % 2], seed)
            review = review_move(position, move)
            if review.played.grade in (Grade.MISTAKE, Grade.BLUNDER):
                yield position, review
            position = position.play(move)


def long_score(position, move):
    """From a search of this move alone."""
    after = position.play(move)
    if after.outcome:
        return {position.turn: 100, None: 50, position.turn.other: 0}[after.outcome.winner]
    return 100 * (1 - analyse(after, EXPANSIONS[phase_of(position)], until_proven=True).best.score)


def wrong_advice(position, review):
    """What is wrong with it, if anything."""
    played, advised = Move.parse(review.played.move), Move.parse(review.best.move)
    good = [Move.parse(option.move) for option in review.options if not option.grade]
    strongest = analyse(position, OVERVIEW[phase_of(position)], until_proven=True).best.move
    scores = {move: long_score(position, move) for move in {played, strongest, *good}}
    if scores[advised] - scores[played] < LEAST_GAIN:
        return f"{advised} is no better than {played}"
    worst, best = min(good, key=scores.get), max(scores, key=scores.get)
    if scores[best] - scores[worst] >= THRESHOLDS[Grade.MISTAKE]:
        return f"{worst} is called good, but scores {scores[worst]:.0f} to {scores[best]:.0f}"
    return None


def audit(faults, seed):
    wrong = 0
    for count, (position, review) in enumerate(itertools.islice(grave_faults(seed), faults), 1):
        if problem := wrong_advice(position, review):
            wrong += 1
            print(f"Fault {count}: {problem}, in {position.variant} {format_fen(position)}")
    print(f"Wrong advice at {wrong} of {faults} mistakes and blunders ({wrong / faults:.1%})")
    return wrong <= MOST_WRONG * faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    sys.exit(not audit(**vars(parser.parse_args())))
