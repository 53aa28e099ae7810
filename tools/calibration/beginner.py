"""Level 1 against random moves, and the boards that it passes up."""

import random
import sys
from statistics import fmean

from games.ai import choose_move
from games.ai.match.games import draw_openings
from games.ai.match.statistics import summarise
from games.engine import Variant
from tools.calibration.matches import play_pairs

PAIRS = 250
LEAST, MOST = 0.6, 0.8


def play_against_random(variant, pair_count):
    """Its result, and for each chance to take a board, whether it passed that up."""
    rng, passes = random.Random(1), []

    def beginner(position, _):
        move = choose_move(position, 1, rng.getrandbits(32))
        takers = [
            m for m in position.legal_moves if position.play(m).boards[m.board] == position.turn
        ]
        if takers:
            passes.append(move not in takers)
        return move

    def careless(position, _):
        return rng.choice(position.legal_moves)

    pairs = play_pairs(beginner, careless, variant, draw_openings("mixed", pair_count, rng))
    return summarise(list(pairs)), passes


if __name__ == "__main__":
    met = []
    for variant in Variant:
        result, passes = play_against_random(variant, PAIRS)
        print(f"{variant}, {2 * PAIRS} games: {result}")
        print(f"It passed up {fmean(passes):.1%} of {len(passes)} chances to take a board")
        met.append(LEAST <= result.score <= MOST)
    sys.exit(not all(met))
