"""Weights on disk, as plain arrays and never a pickle, and the 16-bit net that they make."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.ai.kernels.gradient import Floats, Weights
from games.ai.kernels.inputs import INPUTS
from games.ai.kernels.symmetry import KINDS
from games.ai.kernels.value import (
    HIDDEN,
    OUTPUTS,
    SECOND,
    SUM_SCALE,
    UNITS,
    WEIGHT_SCALE,
    Net,
    Number,
    aligned,
)
from games.ai.kernels.vectors import UNIT_SCALE
from games.engine import Variant

SHAPES = {
    "hidden": (INPUTS, UNITS),
    "second": (KINDS, SECOND, HIDDEN),
    "second_bias": (KINDS, SECOND),
    "output": (KINDS, len(OUTPUTS), SECOND),
    "output_bias": (KINDS, len(OUTPUTS)),
}


def shipped_path(variant: Variant) -> Path:
    return Path(__file__).parent / "weights" / f"{variant}.npz"


@cache
def shipped_net(variant: Variant) -> Net:
    return make_net(load_weights(shipped_path(variant)))


def make_net(weights: Weights) -> Net:
    return Net(
        hidden=_round(weights.hidden * UNIT_SCALE, np.int16),
        second=_round(weights.second * WEIGHT_SCALE, np.int16),
        second_bias=_round(weights.second_bias * SUM_SCALE, np.int32),
        output=_round(weights.output * WEIGHT_SCALE, np.int16),
        output_bias=_round(weights.output_bias * SUM_SCALE, np.int32),
    )


def load_weights(path: Path) -> Weights:
    """Read a net. Raises ValueError for a wrong shape, since kernels check no bounds."""
    with np.load(path, allow_pickle=False) as arrays:
        if {name: array.shape for name, array in arrays.items()} != SHAPES:
            raise ValueError(f"{path} does not hold arrays of the shapes {SHAPES}")
        return Weights(**{name: np.ascontiguousarray(arrays[name], np.float32) for name in SHAPES})


def save_weights(weights: Weights, path: Path) -> None:
    with path.open("wb") as file:
        np.savez_compressed(file, **weights._asdict())


def _round(numbers: Floats, whole: type[Number]) -> NDArray[Number]:
    rounded = aligned(numbers.shape, whole)
    rounded[:] = np.rint(numbers)
    return rounded
