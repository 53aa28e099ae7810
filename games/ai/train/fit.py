"""Fitting the weights to examples."""

import math
from concurrent.futures import Executor
from itertools import accumulate

import numpy as np

from games.ai.kernels.gradient import Floats, Weights, add_gradient, new_workspace, take_step
from games.ai.kernels.inputs import BOARD, BOARD_INPUTS, FREE_CHOICE, ROOM, THREATS, TO_PLAY
from games.ai.kernels.value import aligned
from games.ai.nets import SHAPES
from games.ai.train.examples import Examples

#: A batch comes in this many parts, however many cores there are, so its sum is always the same.
PARTS, PART_SIZE = 2, 2048
BATCH_SIZE = PARTS * PART_SIZE

#: Keeps rare inputs' weights small, and every sum far from overflowing 16 bits.
WEIGHT_DECAY = 0.02

_FIRST_BIAS = 0.3  # starts the units between their clips, where they can learn
_ENDS = list(accumulate(map(math.prod, SHAPES.values())))


class Learner:
    """Weights that learn. `memory` holds them flat, and then the two running means of AdamW."""

    def __init__(self) -> None:
        self.memory = _flat_weights(3)
        self.weights = _layers_of(self.memory[0])
        self._gradients = _flat_weights(PARTS)
        self._parts = [(_layers_of(flat), new_workspace()) for flat in self._gradients]

    def randomise(self, rng: np.random.Generator) -> None:
        hidden, second, second_bias, output, _ = self.weights
        hidden[:] = rng.normal(0, 0.02, hidden.shape)
        # Every kind of board to play starts alike, so that all ask the same of the hidden units.
        second[:] = rng.normal(0, 0.05, second.shape[1:])
        output[:] = rng.normal(0, 0.3, output.shape[1:])
        rooms = BOARD + TO_PLAY + np.add.outer(BOARD_INPUTS * np.arange(9), range(ROOM, THREATS))
        hidden[[FREE_CHOICE, *rooms.ravel()]] += _FIRST_BIAS  # one of these is always on
        second_bias[:] = _FIRST_BIAS

    def learn(
        self, rounds: list[Examples], rate: float, rng: np.random.Generator, pool: Executor
    ) -> float:
        """Take one step on a random batch, each part from one round. Returns the mean loss."""

        def add_part(part: int, examples: Examples) -> float:
            return add_gradient(self.weights, *examples, *self._parts[part])

        parts = [_draw(rounds[n], rng) for n in rng.integers(len(rounds), size=PARTS)]
        loss = sum(pool.map(add_part, range(PARTS), parts))
        weights, means, squares = self.memory
        take_step(weights, means, squares, self._gradients, rate, WEIGHT_DECAY)
        return loss / BATCH_SIZE


def _draw(examples: Examples, rng: np.random.Generator) -> Examples:
    chosen = rng.integers(len(examples.targets), size=PART_SIZE)
    return Examples(examples.states.take(chosen), examples.targets.take(chosen, axis=0))


def _flat_weights(count: int) -> Floats:
    """Each row is padded, so that it starts on a cache line."""
    return aligned((count, _ENDS[-1] + -_ENDS[-1] % 16), np.float32)


def _layers_of(flat: Floats) -> Weights:
    return Weights(*map(np.reshape, np.split(flat, _ENDS), SHAPES.values()))
