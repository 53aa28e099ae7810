"""Weights on disk, as plain arrays and never a pickle, and the 16-bit net that they make."""

from functools import cache
from pathlib import Path

import numpy as np

from games.ai.kernels.gradient import UNITS, Floats, Weights
from games.ai.kernels.inputs import INPUTS
from games.ai.kernels.rules import ANY_BOARD
from games.ai.kernels.value import LOGIT_SCALE, OUTPUT_SCALE, Net, Units, aligned_units
from games.ai.kernels.vectors import UNIT_SCALE
from games.ai.symmetry import UPRIGHT
from games.engine import Variant

SHAPES = {
    "hidden": (INPUTS, UNITS),
    "output": (ANY_BOARD + 1, UNITS),
    "bias": (ANY_BOARD + 1,),
}


def shipped_path(variant: Variant) -> Path:
    return Path(__file__).parent / "weights" / f"{variant}.npz"


@cache
def shipped_net(variant: Variant) -> Net:
    return make_net(load_weights(shipped_path(variant)))


def make_net(weights: Weights) -> Net:
    """Lay the turned copies of the units side by side, and round them."""
    return Net(
        hidden=_round(np.hstack(list(weights.hidden[UPRIGHT.inputs])) * UNIT_SCALE),
        output=_round(np.hstack(list(weights.output[UPRIGHT.targets])) * OUTPUT_SCALE),
        bias=np.rint(weights.bias[UPRIGHT.targets].sum(axis=0) * LOGIT_SCALE).astype(np.int32),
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


def _round(rows: Floats) -> Units:
    units = aligned_units(len(rows))
    units[:] = np.rint(rows)
    return units
