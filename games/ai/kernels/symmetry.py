"""The board's rotations and reflections, as permutations of what the net sees.

The hidden layer is COPIES copies of one set of units, one for each symmetry, so an example
teaches all its images. The later layers have weights for each *kind* of board to play: a corner,
an edge, the centre, or any. They read the copies as if it were the first board of its kind.
"""

import numpy as np

from games.ai.kernels.inputs import (
    BOARD,
    BOARD_INPUTS,
    CELL,
    CELL_INPUTS,
    INPUTS,
    PLAYABLE_CELL,
    Indices,
)
from games.ai.kernels.rules import ANY_BOARD
from games.engine.grid import SYMMETRIES

COPIES = len(SYMMETRIES)


def _input_images(squares: Indices) -> Indices:
    """The inputs under a symmetry that moves square `i` of every grid to `squares[i]`."""
    moves = np.add.outer(squares * 9, squares).ravel()
    images = np.arange(INPUTS, dtype=np.int16)
    for start, places, size in (
        (CELL, moves, CELL_INPUTS),
        (PLAYABLE_CELL, moves, CELL_INPUTS),
        (BOARD, squares, BOARD_INPUTS),
    ):
        group = np.add.outer(places * size, np.arange(size)).ravel()
        images[start : start + len(group)] = start + group
    return images


def _orders(target: int) -> list[list[int]]:
    ways = [way for way in SYMMETRIES if target == ANY_BOARD or way[target] == _FIRSTS[target]]
    return [
        [SYMMETRIES.index(tuple(then[square] for square in way)) for then in SYMMETRIES]
        for way in ways * (COPIES // len(ways))
    ]


_FIRSTS = [*np.min(SYMMETRIES, axis=0), ANY_BOARD]

#: [input, copy]: what that copy takes the input to be.
IMAGES = np.stack([*map(_input_images, np.array(SYMMETRIES, np.int16))], axis=1).astype(np.uint16)
#: [board to play]
KIND_OF = np.unique(_FIRSTS, return_inverse=True)[1]
KINDS = len(set(_FIRSTS))
#: [board to play, way]: the order in which the copies are read, for each of COPIES ways to make
#: that board the first of its kind. Training takes them in turn, and play takes the first.
ORDERS = np.array([_orders(target) for target in range(ANY_BOARD + 1)], np.uint8)
