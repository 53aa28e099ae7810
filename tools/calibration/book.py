"""How near the opening book's scores are to long searches, and how far games stay in it.

Run it by hand: python -m tools.calibration.book [--moves 40] [--games 100] [--seed 0]
"""

import argparse
import random
from statistics import fmean

from games.ai import LEVELS, analyse, choose_move
from games.ai.book import look_up
from games.ai.book.entries import read_book, shipped_path
from games.ai.lines import QUICK, rank_moves
from games.engine import Position, Variant

LONG_SEARCH = 1_000_000


def errors(position, option):
    """Out of 100: the book's, and that of the analysis board's search."""
    long = analyse(position.play(option.move), LONG_SEARCH).verdict_on(option.move)
    best, others = rank_moves(position, QUICK)
    quick = next(one for one in best + others if one.move == option.move)
    return [100 * abs(one.score - long.score) for one in (option, quick)]


def marks_in_book(variant, level, seed):
    """Of a game between two of that level, those that the book has a score for."""
    position = Position(variant)
    while look_up(position):
        position = position.play(choose_move(position, level, seed))
    return position.ply


def measure(moves, games, seed):
    rng = random.Random(seed)
    for variant in Variant:
        entries = rng.sample(list(read_book(shipped_path(variant), variant).items()), moves)
        found = [errors(position, rng.choice(options)) for position, options in entries]
        for name, each in zip(["book", "quick search"], zip(*found, strict=True), strict=True):
            print(f"{variant}, {name}: mean error {fmean(each):.1f}, worst {max(each):.1f}")
        for level in LEVELS:
            depth = fmean(marks_in_book(variant, level, seed + game) for game in range(games))
            print(f"{variant}, level {level}: {depth:.1f} marks")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=40, help="to check, in each variant")
    parser.add_argument("--games", type=int, default=100, help="for each level and variant")
    parser.add_argument("--seed", type=int, default=0)
    measure(**vars(parser.parse_args()))
