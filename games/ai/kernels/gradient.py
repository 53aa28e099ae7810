"""The net in floating point, as it is trained: its loss, and the slope along each weight."""

import math
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.ai.kernels.inputs import MAX_INPUTS, Indices, list_inputs
from games.ai.kernels.jit import inline, kernel
from games.ai.kernels.rules import States
from games.ai.kernels.symmetry import COPIES, IMAGES, KIND_OF, ORDERS
from games.ai.kernels.value import DOUBT, HIDDEN, SCORE, SECOND, UNITS, aligned
from games.ai.kernels.vectors import add, dot, gather, load, store

#: The doubt's share in the loss, beside the score's 1.
DOUBT_WEIGHT = 0.2

Floats: TypeAlias = NDArray[np.float32]

# Plain literals would widen the arithmetic to 64 bits, and halve its speed.
_ZERO, _ONE = np.float32(0), np.float32(1)
_MEAN_RATE, _SQUARE_RATE = np.float32(0.1), np.float32(0.005)
_EPSILON = np.float32(0.5)  # large, or a rare input's weights would jump at each example
_TINY = np.float32(1e-20)  # unused weights would decay to subnormal numbers, which are slow


class Weights(NamedTuple):
    hidden: Floats  # [input, unit of one copy]
    second: Floats  # [kind of board to play, second unit, unit]
    second_bias: Floats  # [kind, second unit]
    output: Floats  # [kind, output, second unit]
    output_bias: Floats  # [kind, output]


class Layer(NamedTuple):
    """One example's way through a layer. Each array is [unit]."""

    sums: Floats
    units: Floats  # the sums, clipped to 0..1 and squared
    slopes: Floats  # along the units at first, and then along the sums


class Workspace(NamedTuple):
    active: Indices
    hidden: Layer
    second: Layer


def new_workspace() -> Workspace:
    layers = (Layer(*aligned((len(Layer._fields), size), np.float32)) for size in (HIDDEN, SECOND))
    return Workspace(np.zeros(MAX_INPUTS, np.int16), *layers)


@kernel
def add_gradient(
    weights: Weights, states: States, targets: Floats, gradient: Weights, room: Workspace
) -> float:
    """Add each example's slopes to `gradient`. Returns the total cross-entropy.

    `targets` is [example, output].
    """
    loss, hidden, second = 0.0, room.hidden, room.second
    for example in range(len(states)):
        state = states[example]
        inputs = room.active[: list_inputs(state, room.active)]
        kind, order = KIND_OF[state.target], ORDERS[state.target, example % COPIES]
        _sum_inputs(weights.hidden, order, inputs, hidden.sums)
        _activate(hidden, HIDDEN)
        for unit in range(SECOND):
            total = dot(load(weights.second[kind, unit], HIDDEN), load(hidden.units, HIDDEN))
            second.sums[unit] = weights.second_bias[kind, unit] + total
        _activate(second, SECOND)

        for output, share in ((SCORE, 1.0), (DOUBT, DOUBT_WEIGHT)):
            row, target = weights.output[kind, output], targets[example, output]
            total = dot(load(row, SECOND), load(second.units, SECOND))
            logit = weights.output_bias[kind, output] + total
            softplus = max(float(logit), 0) + math.log1p(math.exp(-abs(logit)))
            loss += share * (softplus - target * logit)
            slope = np.float32(share * (math.exp(logit - softplus) - target))
            gradient.output_bias[kind, output] += slope
            _step_back(slope, row, gradient.output[kind, output], second, SECOND)

        _through_activation(second, SECOND)
        for unit in range(SECOND):
            slope, row = second.slopes[unit], weights.second[kind, unit]
            if slope != 0:
                gradient.second_bias[kind, unit] += slope
                _step_back(slope, row, gradient.second[kind, unit], hidden, HIDDEN)
        _through_activation(hidden, HIDDEN)
        _add_to_inputs(gradient.hidden, order, inputs, hidden.slopes)
    return loss


@kernel
def take_step(
    weights: Floats, means: Floats, squares: Floats, gradients: Floats, rate: float, decay: float
) -> None:
    """AdamW, in place, on flat arrays. It sums and zeroes `gradients`: [part, weight]."""
    slopes, step, kept = gradients[0], np.float32(rate), np.float32(1 - rate * decay)
    for part in range(1, len(gradients)):
        for i in range(len(weights)):
            slopes[i] += gradients[part, i]
            gradients[part, i] = _ZERO
    for i in range(len(weights)):
        means[i] += _MEAN_RATE * (slopes[i] + _TINY - means[i])
        squares[i] += _SQUARE_RATE * (slopes[i] * slopes[i] + _TINY - squares[i])
        weights[i] = kept * weights[i] - step * means[i] / (np.sqrt(squares[i]) + _EPSILON)
        slopes[i] = _ZERO


@inline
def _sum_inputs(hidden: Floats, order: NDArray[Any], inputs: Indices, sums: Floats) -> None:
    total = gather(hidden, IMAGES[inputs[0]], COPIES, UNITS)
    for i in range(1, len(inputs)):
        total = add(total, gather(hidden, IMAGES[np.uint16(inputs[i])], COPIES, UNITS))
    store(sums, total)
    store(sums, gather(sums, order, COPIES, UNITS))


@inline
def _add_to_inputs(hidden: Floats, order: NDArray[Any], inputs: Indices, slopes: Floats) -> None:
    for place in range(COPIES):
        vector, copy = load(slopes[place * UNITS :], UNITS), order[place]
        for i in range(len(inputs)):
            row = hidden[IMAGES[np.uint16(inputs[i]), copy]]
            store(row, add(load(row, UNITS), vector))


@inline
def _activate(layer: Layer, size: int) -> None:
    for unit in range(size):
        clipped = min(max(layer.sums[unit], _ZERO), _ONE)
        layer.units[unit], layer.slopes[unit] = clipped * clipped, _ZERO


@inline
def _through_activation(layer: Layer, size: int) -> None:
    for unit in range(size):
        rising = max(layer.sums[unit], _ZERO)
        layer.slopes[unit] *= rising + rising if rising < _ONE else _ZERO


@inline
def _step_back(slope: np.float32, row: Floats, row_slopes: Floats, layer: Layer, size: int) -> None:
    """Pass the slope along a sum back to its row of weights, and to the units that they weigh."""
    for unit in range(size):
        row_slopes[unit] += slope * layer.units[unit]
    for unit in range(size):
        layer.slopes[unit] += slope * row[unit]
