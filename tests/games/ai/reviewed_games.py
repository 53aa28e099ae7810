"""Seeded games of random moves, which are full of faults."""

from functools import cache
from itertools import pairwise

from games.ai.review import review_move
from games.engine import Position, Variant
from tests.vectors import random_game

#: X holds a draw, and has a free choice. Both e4 and g9 lose.
BEFORE_G9 = (
    "e5 e7 g7 g2 b2 b6 f6 f4 d4 d2 b3 c3 c1 a1 a6 f7 g8 h6 "
    "f8 h8 h9 i6 f2 b4 d6 f1 a3 c9 i8 h2 b1 a9 i5 e9 i3 c6"
)
#: X holds a draw. A short search takes b4 to keep it, but like b1 it loses.
BEFORE_B1 = (
    "e5 e8 h3 c4 d5 e9 i3 c8 h5 e7 g6 f3 c3 c7 g9 i9 i1 "
    "a1 a5 c1 a3 i2 b5 g2 b9 i8 h7 g5 g3 i7 a7 f7 f5 f2"
)


def random_moves(seeds):
    """Each with the position that it was played in."""
    for seed in seeds:
        position = Position(list(Variant)[seed % 2])
        for move in random_game(seed, position.variant):
            yield position, move
            position = position.play(move)


def reviews_by_game():
    """The reviews of each game's moves, with its first position."""
    starts = [index for index, (position, _) in enumerate(reviewed_games()) if not position.ply]
    for start, end in pairwise([*starts, None]):
        positions, reviews = zip(*reviewed_games()[start:end], strict=True)
        yield positions[0], reviews


@cache
def reviewed_games():
    return [(position, review_move(position, move)) for position, move in random_moves(range(4))]
