"""Finding a position that another order of moves has already put in the tree."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.ai.kernels.jit import inline
from games.ai.kernels.rules import State, cells_that_matter

_SLOT_BITS = 17
_SCRAMBLER = np.uint64(0x9E3779B97F4A7C15)  # 2 ** 64 over the golden ratio

#: Where a position's moves are in the tree. A new entry replaces the one in its slot.
_ENTRY = np.dtype(
    [
        ("key", np.uint64),
        ("first_child", np.int32),
        ("era", np.int32),  # the tree's, when it was written; one from another era is void
    ],
    align=True,
)
Entry: TypeAlias = Any
Table: TypeAlias = NDArray[Any]


def new_table() -> Table:
    return np.zeros(1 << _SLOT_BITS, _ENTRY)


@inline
def scramble(key: np.uint64, word: int) -> np.uint64:
    """Mix a word into a hash, whose highest bits are the best mixed."""
    return (key ^ key >> np.uint64(29) ^ np.uint64(word)) * _SCRAMBLER


@inline
def board_code(state: State, board: int) -> int:
    """All that matters of a board, in 18 bits."""
    return cells_that_matter(state, 0, board) << 9 | cells_that_matter(state, 1, board)


@inline
def key_of(state: State) -> np.uint64:
    key = scramble(np.uint64(0), 2 * state.target + state.turn)
    for board in range(9):
        key = scramble(key, board_code(state, board))
    return key


@inline
def entry_for(table: Table, key: np.uint64) -> Entry:
    return table[key >> np.uint64(64 - _SLOT_BITS)]
