"""The rules of `games.engine` on a mutable record. A move is its index, `board * 9 + cell`."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.ai.kernels.jit import inline, kernel
from games.engine import Mark, Position, Variant, grid

MAX_MOVES = 81  # in one position, and in one game
ANY_BOARD = 9
NO_MOVE = -1
FULL = grid.FULL

#: Results, in half points.
LOSS, DRAW, WIN, UNDECIDED = range(4)

#: Tables indexed by a 9-bit mask.
HAS_LINE = np.array(grid.HAS_LINE)
COUNT = np.array([len(squares) for squares in grid.SQUARES], np.int8)
FIRST_SQUARE = np.array([min(squares, default=0) for squares in grid.SQUARES], np.uint8)
COMPLETING_SQUARES = np.array(
    [sum(1 << i for i in range(9) if grid.HAS_LINE[mask | 1 << i]) for mask in range(FULL + 1)],
    np.uint16,
)
#: The squares without which a mask has no line.
VITAL_SQUARES = np.array(
    [sum(1 << i for i in range(9) if not HAS_LINE[mask & ~(1 << i)]) for mask in range(FULL + 1)],
    np.uint16,
)

#: Side 0 is X and side 1 is O. What indexes a table is unsigned, so that numba does not wrap it.
STATE = np.dtype(
    [
        ("cells", np.uint16, (2, 9)),  # [side, board]: a mask of cells
        ("won", np.uint16, (2,)),  # [side]: a mask of boards
        ("within_reach", np.uint16, (2,)),  # [side]: the boards it has won or still could
        ("closed", np.uint16),  # the boards that are won or full
        ("target", np.uint8),  # the board to play, or ANY_BOARD
        ("turn", np.uint8),  # the side to move
        ("result", np.int8),  # for the side that has just moved
        ("most_boards", np.bool_),  # the variant
    ],
    align=True,
)

# numba reads a record's fields as attributes, which numpy's types cannot express.
State: TypeAlias = Any
States: TypeAlias = NDArray[Any]
Moves: TypeAlias = NDArray[np.int8]


def state_of(position: Position) -> State:
    """The STATE record of a position. Raises ValueError if the game is over."""
    if position.outcome:
        raise ValueError("the game is over")
    x_won, o_won, still_open = (
        sum(1 << board for board, owner in enumerate(position.boards) if owner == sign)
        for sign in "xo."
    )
    x_blocked, o_blocked = (
        sum(1 << board for board, theirs in enumerate(cells) if not grid.HAS_LINE[FULL ^ theirs])
        for cells in (position.o, position.x)
    )
    fields = (
        (position.x, position.o),
        (x_won, o_won),
        (x_won | still_open & ~x_blocked, o_won | still_open & ~o_blocked),
        FULL ^ still_open,
        ANY_BOARD if position.forced_board is None else position.forced_board,
        position.turn is Mark.O,
        UNDECIDED,
        position.variant is Variant.MOST_BOARDS,
    )
    return np.array([fields], STATE)[0]


@inline
def has_square(mask: int, square: int) -> bool:
    return mask >> square & 1 == 1


@inline
def empty_cells(state: State, board: int) -> int:
    return FULL ^ int(state.cells[0, board] | state.cells[1, board])


@inline
def cells_that_matter(state: State, side: int, board: int) -> int:
    """A side's marks in an open board. In a closed one, none if it lost it, and otherwise all."""
    if has_square(state.closed, board):
        return 0 if has_square(state.won[1 - side], board) else FULL
    return int(state.cells[side, board])


@inline
def playable_boards(state: State) -> int:
    return int(FULL ^ state.closed if state.target == ANY_BOARD else 1 << state.target)


@inline
def move_making_a_line(state: State) -> int:
    """A move that wins an unfinished game at once with three boards in a row, or NO_MOVE."""
    boards = COMPLETING_SQUARES[state.won[state.turn]] & playable_boards(state)
    while boards:
        board = FIRST_SQUARE[boards]
        boards &= boards - 1
        cells = COMPLETING_SQUARES[state.cells[state.turn, board]] & empty_cells(state, board)
        if cells:
            return int(board * 9 + FIRST_SQUARE[cells])
    return NO_MOVE


@inline
def move_ending_all_hope(state: State) -> int:
    """If the other side could still get three boards in a row: a move that stops it for good."""
    boards = VITAL_SQUARES[state.within_reach[1 - state.turn]] & playable_boards(state)
    while boards:
        board = FIRST_SQUARE[boards]
        boards &= boards - 1
        own = state.cells[state.turn, board]
        cells = (COMPLETING_SQUARES[own] | VITAL_SQUARES[FULL ^ own]) & empty_cells(state, board)
        if cells:
            return int(board * 9 + FIRST_SQUARE[cells])
    return NO_MOVE


@inline
def list_moves(state: State, moves: Moves) -> int:
    """Write the legal moves, in order, to the start of `moves`. Returns how many there are."""
    if state.result != UNDECIDED:
        return 0
    count = 0
    boards = playable_boards(state)
    while boards:
        board = FIRST_SQUARE[boards]
        boards &= boards - 1
        cells = empty_cells(state, board)
        while cells:
            moves[count] = board * 9 + FIRST_SQUARE[cells]
            cells &= cells - 1
            count += 1
    return count


@inline
def play(state: State, move: int) -> None:
    """Make a legal move, in place."""
    board, cell = move // 9, move % 9
    mover, opponent = state.turn, 1 - state.turn
    marks = state.cells[mover, board] | 1 << cell
    state.cells[mover, board] = marks
    if HAS_LINE[marks]:
        state.won[mover] |= 1 << board
    if HAS_LINE[marks] or not empty_cells(state, board):
        state.closed |= 1 << board
    if HAS_LINE[marks] or not HAS_LINE[FULL ^ marks]:
        state.within_reach[opponent] &= ~(1 << board)
    state.target = ANY_BOARD if has_square(state.closed, cell) else cell
    state.turn = opponent
    state.result = _result(state, mover, opponent)


@inline
def _result(state: State, mover: int, opponent: int) -> int:
    if HAS_LINE[state.won[mover]]:
        return WIN
    if not state.most_boards:
        alive = HAS_LINE[state.within_reach[mover]] or HAS_LINE[state.within_reach[opponent]]
        return UNDECIDED if alive else DRAW
    if state.closed != FULL:
        return UNDECIDED
    lead = COUNT[state.won[mover]] - COUNT[state.won[opponent]]
    return WIN if lead > 0 else LOSS if lead < 0 else DRAW


@inline
def best_possible(state: State, side: int) -> int:
    """A result that this side can no longer beat, even with the other's help."""
    if HAS_LINE[state.within_reach[side]]:
        return WIN
    if not state.most_boards:
        return DRAW
    lead = COUNT[state.within_reach[side]] - COUNT[state.won[1 - side]]
    return WIN if lead > 0 else DRAW


@kernel
def count_lines(states: States, moves: Moves, untried: NDArray[np.int64]) -> int:
    """Perft: the number of ways to play `len(states)` moves from `states[0]`.

    The arguments are a stack with a row for each ply: its position, its legal moves
    (MAX_MOVES columns), and how many of those are still to be tried.
    """
    last_ply = len(states) - 1
    total = ply = 0
    untried[0] = list_moves(states[0], moves[0])
    while ply >= 0:
        if ply == last_ply or untried[ply] == 0:
            total += untried[ply]
            ply -= 1
        else:
            untried[ply] -= 1
            states[ply + 1] = states[ply]
            play(states[ply + 1], moves[ply, untried[ply]])
            ply += 1
            untried[ply] = list_moves(states[ply], moves[ply])
    return total
