"""What the net sees of a position: a few dozen inputs that are on, from the mover's side.

A mark matters only through the lines that it helps or blocks, so the inputs describe the empty
squares. A side's *prospect* at a square is 0 if every line through it is blocked, and otherwise
1 + the most marks that the side has on one open line: 3 means that the square wins the grid.
A *pair* holds both sides' prospects, as `4 * own + theirs`. In the grid of boards, a prospect is
called a *worth*. A side's *reach* in a board is its best prospect there. An *exit* is an empty
cell that gives a free choice, since the board that it sends to is closed.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.ai.kernels.jit import inline
from games.ai.kernels.rules import ANY_BOARD, COUNT, FIRST_SQUARE, FULL, State, cells_that_matter
from games.engine import grid

PAIRS = 16
_BEGUN, _WINNING = 2, 3  # prospects

# Counts of cells go up to these, which then stand for any more.
_MOST_WINNING, _MOST_BEGUN_LINES, _MOST_EXITS, _MOST_OTHERS = 2, 3, 3, 5
SHAPES = (_MOST_WINNING + 1) * (_MOST_BEGUN_LINES + 1)

# Where each group of inputs starts.
CELL_INPUTS = 2 * PAIRS  # for each move: its pair, + PAIRS for an exit
CELL = 0  # an empty cell of an open board
PLAYABLE_CELL = CELL + 81 * CELL_INPUTS  # the same, in the board to play
BOARD = PLAYABLE_CELL + 81 * CELL_INPUTS  # BOARD_INPUTS for each board
# Within one board's inputs. The first two come twice: the second time, for the board to play.
ROOM = 0  # + (_MOST_EXITS + 1) * the cells that are not exits + the exits
THREATS = ROOM + (_MOST_OTHERS + 1) * (_MOST_EXITS + 1)  # + 4 * the worths + who can take it
TO_PLAY = THREATS + 4 * PAIRS
OWN_CHANCE = 2 * TO_PLAY  # + 4 * worth + reach
THEIR_CHANCE = OWN_CHANCE + PAIRS
CONTEST = THEIR_CHANCE + PAIRS  # + SHAPES * own shape + their shape
OWN_BOARD = CONTEST + SHAPES * SHAPES
THEIR_BOARD = OWN_BOARD + 1
TIED_BOARD = THEIR_BOARD + 1
BOARD_INPUTS = TIED_BOARD + 1
FREE_CHOICE = BOARD + 9 * BOARD_INPUTS
INPUTS = FREE_CHOICE + 1

MAX_VIEW_INPUTS = 9 + 5
MAX_INPUTS = 10 * MAX_VIEW_INPUTS

# A *view* packs all that decides one board's inputs into a number. Its fields start at these bits.
# An exit is set among both sides' cells.
_OWN, _THEIRS, _WORTHS, PLACE = 0, 9, 18, 22
# A view's place is its board, or this much more for what is added by being the board to play.
_PLACE_TO_PLAY = 9
PLACES = _PLACE_TO_PLAY + ANY_BOARD + 1

Indices: TypeAlias = NDArray[np.int16]


def _all_prospects() -> NDArray[np.int64]:
    """[a grid, written in base 3][square]"""
    digits = np.arange(3**9)[:, np.newaxis] // 3 ** np.arange(9) % 3
    best = np.zeros_like(digits)
    for line in map(list, grid.LINES):
        squares = digits[:, line]
        prospect = (squares < 2).all(axis=1) * (1 + squares.sum(axis=1))
        best[:, line] = np.maximum(best[:, line], prospect[:, np.newaxis] * (squares == 0))
    return best


def _describe_grids() -> NDArray[np.int64]:
    """Each grid's prospects in four bits a square, and above them its reach and its shape.

    A side's *shape* counts the cells that would win the grid, and the lines that it has begun.
    """
    prospects = _all_prospects()
    winning = np.minimum((prospects == _WINNING).sum(axis=1), _MOST_WINNING)
    begun = np.minimum(((prospects == _BEGUN).sum(axis=1) + 1) // 2, _MOST_BEGUN_LINES)
    fields = [*prospects.T, prospects.max(axis=1), (_MOST_BEGUN_LINES + 1) * winning + begun]
    return np.asarray(PAIRS ** np.arange(len(fields), dtype=np.int64) @ fields)


_GRIDS = _describe_grids()
_REACH, _SHAPE = 9, 10  # as if they were further squares
_BASE_3 = np.array([sum(3**square for square in squares) for squares in grid.SQUARES], np.uint16)
_SQUARES_ONLY = PAIRS**9 - 1


@inline
def _describe(held: int, blocked: int) -> int:
    return int(_GRIDS[_BASE_3[held & FULL] + 2 * _BASE_3[blocked & FULL]])


@inline
def _field(fields: int, square: int) -> int:
    return fields >> 4 * square & PAIRS - 1


@inline
def worths_of(state: State, viewer: int) -> int:
    """Every board's pair of worths, in four bits each."""
    own = _describe(state.won[viewer], FULL ^ state.within_reach[viewer])
    theirs = _describe(state.won[1 - viewer], FULL ^ state.within_reach[1 - viewer])
    return 4 * own + theirs & _SQUARES_ONLY


@inline
def without_board(worths: int, board: int) -> int:
    return worths & ~(PAIRS - 1 << 4 * board)


@inline
def board_view(state: State, viewer: int, worths: int, board: int) -> int:
    own = cells_that_matter(state, viewer, board)
    theirs = cells_that_matter(state, 1 - viewer, board)
    exits = int(state.closed) & ~(own | theirs)
    cells = (own | exits) << _OWN | (theirs | exits) << _THEIRS
    return cells | _field(worths, board) << _WORTHS | board << PLACE


@inline
def target_view(state: State, worths: int) -> int:
    if state.target == ANY_BOARD:
        return _PLACE_TO_PLAY + ANY_BOARD << PLACE
    return board_view(state, state.turn, worths, state.target) + (_PLACE_TO_PLAY << PLACE)


@inline
def list_view_inputs(view: int, active: Indices) -> int:
    """Write the inputs that a view turns on to the start of `active`. Returns how many."""
    own, theirs = view >> _OWN & FULL, view >> _THEIRS & FULL
    worths, place = _field(view >> _WORTHS, 0), view >> PLACE
    is_to_play = place >= _PLACE_TO_PLAY
    board = place - _PLACE_TO_PLAY * is_to_play
    first = BOARD + board * BOARD_INPUTS
    if board == ANY_BOARD:
        active[0] = FREE_CHOICE
        return 1
    if own == FULL or theirs == FULL:
        active[0] = first + (TIED_BOARD if own == theirs else OWN_BOARD if own else THEIR_BOARD)
        return 1

    exits, empty = own & theirs, FULL ^ own ^ theirs
    own_grid = _describe(own ^ exits, theirs ^ exits)
    their_grid = _describe(theirs ^ exits, own ^ exits)
    first_cell = (PLAYABLE_CELL if is_to_play else CELL) + board * 9 * CELL_INPUTS
    count = int(COUNT[empty])
    for i in range(count):
        cell = FIRST_SQUARE[empty]
        empty &= empty - 1
        pair = _field(4 * own_grid + their_grid, cell)
        active[i] = first_cell + cell * CELL_INPUTS + PAIRS * (exits >> cell & 1) + pair

    own_reach, their_reach = _field(own_grid, _REACH), _field(their_grid, _REACH)
    others = min(count - COUNT[exits], _MOST_OTHERS)
    room = (_MOST_EXITS + 1) * others + min(COUNT[exits], _MOST_EXITS)
    threats = 4 * worths + 2 * (own_reach == _WINNING) + (their_reach == _WINNING)
    active[count] = first + TO_PLAY * is_to_play + ROOM + room
    active[count + 1] = first + TO_PLAY * is_to_play + THREATS + threats
    if is_to_play:
        return count + 2
    shapes = SHAPES * _field(own_grid, _SHAPE) + _field(their_grid, _SHAPE)
    active[count + 2] = first + OWN_CHANCE + 4 * (worths >> 2) + own_reach
    active[count + 3] = first + THEIR_CHANCE + 4 * (worths & 3) + their_reach
    active[count + 4] = first + CONTEST + shapes
    return count + 5


@inline
def list_inputs(state: State, active: Indices) -> int:
    """Write all of a position's inputs to the start of `active`. Returns how many."""
    worths = worths_of(state, state.turn)
    count = list_view_inputs(target_view(state, worths), active)
    for board in range(9):
        count += list_view_inputs(board_view(state, state.turn, worths, board), active[count:])
    return count
