"""The accuracy that reviews give to random moves and to each level. It needs no server.

Run it by hand: python -m tools.calibration.accuracy [--games 20] [--seed 0]
"""

import argparse
import random
import sys
from statistics import fmean

from games.ai import LEVELS, choose_move
from games.ai.review import accuracy, review_move
from games.engine import Mark, Position, Variant

RANDOM, OPPONENT = 0, 3
MOST_FOR_RANDOM, LEAST_FOR_THE_BEST = 45, 90


def own_moves_reviewed(player, seed):
    """Of one game. Each variant is played as each side in turn."""
    position, side = Position(list(Variant)[seed % 2]), list(Mark)[seed // 2 % 2]
    rng, reviewed = random.Random(seed), []
    while not position.outcome:
        level = player if position.turn is side else OPPONENT
        move = choose_move(position, level, seed) if level else rng.choice(position.legal_moves)
        if position.turn is side:
            reviewed.append(review_move(position, move))
        position = position.play(move)
    return reviewed


def measure(games, seed):
    means = []
    for player in RANDOM, *LEVELS:
        scores = [accuracy(own_moves_reviewed(player, seed + game)) for game in range(games)]
        means.append(fmean(scores))
        name = f"Level {player}" if player else "Random"
        print(f"{name}: mean {means[-1]:.0f}, from {min(scores)} to {max(scores)}")
    in_order = means == sorted(means)
    return in_order and means[0] <= MOST_FOR_RANDOM and means[-1] >= LEAST_FOR_THE_BEST


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help=f"each, against level {OPPONENT}")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    sys.exit(not measure(**vars(parser.parse_args())))
