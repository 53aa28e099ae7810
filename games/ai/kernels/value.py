"""The value net: a position's expected score, from 0 for a loss to 1 for a win, and its *doubt*,
which is twice the error that it expects of itself.

Its arithmetic is in 16-bit integers, so the order of a sum never changes a score.
"""

import math
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from games.ai.kernels.inputs import (
    MAX_VIEW_INPUTS,
    PLACE,
    PLACES,
    Indices,
    board_view,
    list_view_inputs,
    target_view,
    without_board,
    worths_of,
)
from games.ai.kernels.jit import inline, kernel
from games.ai.kernels.rules import State, has_square
from games.ai.kernels.symmetry import COPIES, IMAGES, KIND_OF, ORDERS
from games.ai.kernels.vectors import (
    SQUARE_SCALE,
    UNIT_SCALE,
    activate,
    add,
    dot,
    gather,
    load,
    multiply,
    shift_right,
    store,
)

HIDDEN, SECOND = 256, 16  # the units of each layer
UNITS = HIDDEN // COPIES  # in one copy
SCORE, DOUBT = OUTPUTS = range(2)

#: What stands for 1 in a weight after the first layer, and in the sum that it goes into.
WEIGHT_SCALE = 1024
SUM_SCALE = WEIGHT_SCALE * SQUARE_SCALE
_SUM_TO_UNIT = (SUM_SCALE // UNIT_SCALE).bit_length() - 1

_LOGIT_STEPS, _MAX_LOGIT = 256, 8
_MIDDLE = _LOGIT_STEPS * _MAX_LOGIT
_SIGMOID = (1 / (1 + np.exp(-(np.arange(-_MIDDLE, _MIDDLE) + 0.5) / _LOGIT_STEPS))).astype("f4")

_SLOT_BITS = 10  # each place has its own slots, so one position's views never evict each other
_SPREAD = 0x9E3779B1  # Knuth's multiplier
_NO_VIEW = -1

Units: TypeAlias = NDArray[np.int16]
#: The expected score of the side to move, and the doubt.
Estimate: TypeAlias = tuple[np.float32, np.float32]
Number = TypeVar("Number", bound=np.number[Any])


class Net(NamedTuple):
    """The weights. Some input of the board to play is always on, and is the hidden bias."""

    hidden: Units  # [input, unit of one copy]
    second: Units  # [kind of board to play, second unit, unit]
    second_bias: NDArray[np.int32]  # [kind, second unit]
    output: Units  # [kind, output, second unit]
    output_bias: NDArray[np.int32]  # [kind, output]


class Evaluator(NamedTuple):
    """A net, and one thread's memory for it. A search meets the same few views again and again,
    so each view's weights are summed once, and a position costs a row for each board.
    """

    net: Net
    views: NDArray[np.int32]  # [slot]: the view that is remembered there
    rows: Units  # [slot, unit]: the sum of that view's weights
    shared_sums: Units  # [unit]: the rows of the boards that a move is not made in
    own_sums: Units  # [unit]: the same, for a move that changes their views
    active: Indices  # one view's inputs
    slots: Indices  # one position's rows


def new_evaluator(net: Net) -> Evaluator:
    slots = PLACES << _SLOT_BITS
    return Evaluator(
        net,
        views=np.full(slots, _NO_VIEW, np.int32),
        rows=aligned((slots, HIDDEN), np.int16),
        shared_sums=aligned((HIDDEN,), np.int16),
        own_sums=aligned((HIDDEN,), np.int16),
        active=np.zeros(MAX_VIEW_INPUTS, np.int16),
        slots=np.zeros(9, np.int16),
    )


def aligned(shape: tuple[int, ...], number: type[Number]) -> NDArray[Number]:
    """Zeros that start on a cache line, so that no vector straddles two."""
    line, size = 64, math.prod(shape) * np.dtype(number).itemsize
    memory = np.zeros(size + line, np.int8)
    start = -memory.ctypes.data % line
    return memory[start : start + size].view(number).reshape(shape)


@kernel
def evaluate(evaluator: Evaluator, state: State) -> Estimate:
    worths = worths_of(state, state.turn)
    _sum_other_boards(evaluator, state, state.turn, worths, 0, evaluator.own_sums)
    return _estimate(evaluator, state, worths, 0, evaluator.own_sums)


@inline
def prepare_children(evaluator: Evaluator, parent: State, board: int) -> int:
    """Do the work that the moves in one board share. Returns the worths that it assumed."""
    viewer = 1 - parent.turn
    worths = worths_of(parent, viewer)
    _sum_other_boards(evaluator, parent, viewer, worths, board, evaluator.shared_sums)
    return worths


@inline
def evaluate_child(evaluator: Evaluator, child: State, board: int, assumed_worths: int) -> Estimate:
    """`evaluate(child)`, after a move in the board that was last prepared."""
    worths, sums = worths_of(child, child.turn), evaluator.shared_sums
    if without_board(worths ^ assumed_worths, board) or has_square(child.closed, board):
        sums = evaluator.own_sums
        _sum_other_boards(evaluator, child, child.turn, worths, board, sums)
    return _estimate(evaluator, child, worths, board, sums)


@inline
def _sum_other_boards(
    evaluator: Evaluator, state: State, viewer: int, worths: int, board: int, sums: Units
) -> None:
    count = 0
    for other in range(9):
        if other != board:
            evaluator.slots[count] = _slot(evaluator, board_view(state, viewer, worths, other))
            count += 1
    _sum_rows(evaluator.rows, evaluator.slots, count, sums)


@inline
def _estimate(
    evaluator: Evaluator, state: State, worths: int, board: int, others: Units
) -> Estimate:
    net, rows = evaluator.net, evaluator.rows
    kind, order = KIND_OF[state.target], ORDERS[state.target, 0]
    board_row = rows[_slot(evaluator, board_view(state, state.turn, worths, board))]
    target_row = rows[_slot(evaluator, target_view(state, worths))]
    hidden = add(gather(others, order, COPIES, UNITS), gather(board_row, order, COPIES, UNITS))
    hidden = add(hidden, gather(target_row, order, COPIES, UNITS))
    sums = multiply(net.second[kind], activate(hidden), SECOND)
    units = activate(shift_right(add(sums, load(net.second_bias[kind], SECOND)), _SUM_TO_UNIT))
    return _output(net, kind, SCORE, units), _output(net, kind, DOUBT, units)


@inline
def _output(net: Net, kind: int, output: int, units: Any) -> np.float32:
    logit = net.output_bias[kind, output] + dot(units, load(net.output[kind, output], SECOND))
    step = logit // (SUM_SCALE // _LOGIT_STEPS) + _MIDDLE
    return np.float32(_SIGMOID[min(max(step, 0), len(_SIGMOID) - 1)])


@inline
def _slot(evaluator: Evaluator, view: int) -> int:
    """Where a view's row is, summing it first if it is not remembered."""
    slot = view >> PLACE << _SLOT_BITS | (view * _SPREAD & 0xFFFFFFFF) >> 32 - _SLOT_BITS
    if evaluator.views[slot] != view:
        evaluator.views[slot] = view
        count = list_view_inputs(view, evaluator.active)
        hidden, active = evaluator.net.hidden, evaluator.active
        total = gather(hidden, IMAGES[active[0]], COPIES, UNITS)
        for i in range(1, count):
            total = add(total, gather(hidden, IMAGES[active[i]], COPIES, UNITS))
        store(evaluator.rows[slot], total)
    return slot


@inline
def _sum_rows(rows: Units, indices: Indices, count: int, sums: Units) -> None:
    total = load(rows[indices[0]], HIDDEN)
    for i in range(1, count):
        total = add(total, load(rows[indices[i]], HIDDEN))
    store(sums, total)
