"""What the net sees of a position: a few dozen inputs that are on, from the mover's side.

A mark matters only through the lines that it helps or blocks, so the inputs describe the empty
squares. A side's *prospect* at a square is 0 if every line through it is blocked, and otherwise
1 + the most marks that the side has on one open line: 3 means that the square wins the grid.
A *pair* holds both sides' prospects, as `4 * own + theirs`. In the grid of boards, a board's
prospect is called its *stake*. A side's *reach* in a board is its best prospect there.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.ai.kernels.jit import inline
from games.ai.kernels.rules import ANY_BOARD, COUNT, FIRST_SQUARE, FULL, State, cells_that_matter
from games.engine import grid

PAIRS = 16
FEW_CELLS = 4  # an open board with more empty cells than this counts as having this many

# Where each group of inputs starts. The first two have PAIRS inputs for each move.
CELL = 0  # an empty cell of an open board: its pair
PLAYABLE_CELL = CELL + 81 * PAIRS  # the same, in the board to play
BOARD = PLAYABLE_CELL + 81 * PAIRS  # BOARD_INPUTS for each board
# Within one board's inputs:
OWN_CHANCE = 0  # + 4 * stake + reach
THEIR_CHANCE = OWN_CHANCE + PAIRS
CONTEST = THEIR_CHANCE + PAIRS  # + PAIRS * (empty cells - 1) + the pair of reaches
OWN_BOARD = CONTEST + FEW_CELLS * PAIRS
THEIR_BOARD = OWN_BOARD + 1
TIED_BOARD = THEIR_BOARD + 1
BOARD_TO_PLAY = TIED_BOARD + 1
BOARD_INPUTS = BOARD_TO_PLAY + 1
# These belong to no board, so a symmetry leaves them alone.
URGENCY = BOARD + 9 * BOARD_INPUTS  # the board to play: + PAIRS * its stakes + its reaches
FREE_CHOICE = URGENCY + PAIRS * PAIRS
INPUTS = FREE_CHOICE + 1

MAX_VIEW_INPUTS = 9 + 3
MAX_INPUTS = 10 * MAX_VIEW_INPUTS

# A *view* packs all that decides one board's inputs into a number. Its fields start at these bits.
_OWN, _THEIRS, _STAKES, PLACE = 0, 9, 18, 22
# A view's place is its board, or this much more for what is added by being the board to play.
_TO_PLAY = 9
PLACES = _TO_PLAY + ANY_BOARD + 1

Indices: TypeAlias = NDArray[np.int16]


def _all_prospects() -> NDArray[np.int64]:
    """For each grid, written in base 3, the prospects of its squares in four bits each."""
    digits = np.arange(3**9)[:, np.newaxis] // 3 ** np.arange(9) % 3
    best = np.zeros_like(digits)
    for line in map(list, grid.LINES):
        squares = digits[:, line]
        prospect = (squares < 2).all(axis=1) * (1 + squares.sum(axis=1))
        best[:, line] = np.maximum(best[:, line], prospect[:, np.newaxis] * (squares == 0))
    return np.asarray(best @ PAIRS ** np.arange(9, dtype=np.int64))


_PROSPECTS = _all_prospects()
_BASE_3 = np.array([sum(3**square for square in squares) for squares in grid.SQUARES], np.uint16)


@inline
def _prospects(held: int, blocked: int) -> int:
    return int(_PROSPECTS[_BASE_3[held] + 2 * _BASE_3[blocked]])


@inline
def _pair_at(pairs: int, square: int) -> int:
    return pairs >> 4 * square & PAIRS - 1


@inline
def stakes_of(state: State, viewer: int) -> int:
    """Every board's pair of stakes, in four bits each."""
    own = _prospects(state.won[viewer], FULL ^ state.within_reach[viewer])
    theirs = _prospects(state.won[1 - viewer], FULL ^ state.within_reach[1 - viewer])
    return 4 * own + theirs


@inline
def without_board(stakes: int, board: int) -> int:
    return stakes & ~(PAIRS - 1 << 4 * board)


@inline
def board_view(state: State, viewer: int, stakes: int, board: int) -> int:
    own = cells_that_matter(state, viewer, board)
    theirs = cells_that_matter(state, 1 - viewer, board)
    return own << _OWN | theirs << _THEIRS | _pair_at(stakes, board) << _STAKES | board << PLACE


@inline
def target_view(state: State, stakes: int) -> int:
    if state.target == ANY_BOARD:
        return _TO_PLAY + ANY_BOARD << PLACE
    return board_view(state, state.turn, stakes, state.target) + (_TO_PLAY << PLACE)


@inline
def list_view_inputs(view: int, active: Indices) -> int:
    """Write the inputs that a view turns on to the start of `active`. Returns how many."""
    own, theirs = view >> _OWN & FULL, view >> _THEIRS & FULL
    stakes, place = view >> _STAKES & PAIRS - 1, view >> PLACE
    is_to_play = place >= _TO_PLAY
    board = place - _TO_PLAY * is_to_play
    first = BOARD + board * BOARD_INPUTS
    if board == ANY_BOARD:
        active[0] = FREE_CHOICE
        return 1
    empty = FULL ^ (own | theirs)
    if not empty:
        active[0] = first + (TIED_BOARD if own == theirs else OWN_BOARD if own else THEIR_BOARD)
        return 1

    pairs = 4 * _prospects(own, theirs) + _prospects(theirs, own)
    first_cell = (PLAYABLE_CELL if is_to_play else CELL) + board * 9 * PAIRS
    count = int(COUNT[empty])
    own_reach = their_reach = 0
    for i in range(count):
        cell = FIRST_SQUARE[empty]
        empty &= empty - 1
        pair = _pair_at(pairs, cell)
        active[i] = first_cell + cell * PAIRS + pair
        own_reach, their_reach = max(own_reach, pair >> 2), max(their_reach, pair & 3)
    reaches = 4 * own_reach + their_reach
    if is_to_play:
        active[count] = first + BOARD_TO_PLAY
        active[count + 1] = URGENCY + PAIRS * stakes + reaches
        return count + 2
    active[count] = first + OWN_CHANCE + 4 * (stakes >> 2) + own_reach
    active[count + 1] = first + THEIR_CHANCE + 4 * (stakes & 3) + their_reach
    active[count + 2] = first + CONTEST + PAIRS * (min(count, FEW_CELLS) - 1) + reaches
    return count + 3


@inline
def list_inputs(state: State, active: Indices) -> int:
    """Write all of a position's inputs to the start of `active`. Returns how many."""
    stakes = stakes_of(state, state.turn)
    count = list_view_inputs(target_view(state, stakes), active)
    for board in range(9):
        count += list_view_inputs(board_view(state, state.turn, stakes, board), active[count:])
    return count
