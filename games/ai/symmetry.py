"""The board's rotations and reflections, as permutations of what the net sees."""

import numpy as np

from games.ai.kernels.gradient import TURNS, Images
from games.ai.kernels.inputs import BOARD, BOARD_INPUTS, CELL, INPUTS, PAIRS, PLAYABLE_CELL, Indices
from games.ai.kernels.rules import ANY_BOARD
from games.engine.grid import SYMMETRIES


def _images(turns: Indices) -> Images:
    """The net's inputs under each turn, which moves square `i` of every grid to `turn[i]`."""
    return Images(
        inputs=np.array([_input_images(squares) for squares in turns], np.int16),
        targets=np.array([[*squares, ANY_BOARD] for squares in turns], np.int16),
    )


def _input_images(squares: Indices) -> Indices:
    moves = np.add.outer(squares * 9, squares).ravel()
    images = np.arange(INPUTS, dtype=np.int16)
    for start, places, size in (
        (CELL, moves, PAIRS),
        (PLAYABLE_CELL, moves, PAIRS),
        (BOARD, squares, BOARD_INPUTS),
    ):
        group = np.add.outer(places * size, np.arange(size)).ravel()
        images[start : start + len(group)] = start + group
    return images


UPRIGHT, MIRRORED = map(_images, np.array(SYMMETRIES, np.int16).reshape(2, TURNS, 9))
