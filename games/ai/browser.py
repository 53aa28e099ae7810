"""The levels and the nets, as the browser's computer reads them."""

import json
from dataclasses import asdict

import numpy as np

from games.ai.kernels.symmetry import COPIES, KIND_OF, KINDS, ORDERS
from games.ai.kernels.value import Net
from games.ai.ladder import RUNGS
from games.ai.nets import shipped_net
from games.engine import Variant


def data_files() -> dict[str, bytes]:
    """Each file's content, by its name. The levels are all the rungs, from the weakest."""
    levels = [
        asdict(rung.style) | {"ratings": rung.ratings, "creature": rung.creature} for rung in RUNGS
    ]
    nets = {f"{variant}.bin": _pack(shipped_net(variant)) for variant in Variant}
    return {"levels.json": json.dumps(levels).encode(), **nets}


def _pack(net: Net) -> bytes:
    """The biases as 32-bit numbers, then every weight's low byte, then every weight's high byte.

    The later layers come first, and are written out for each board to play, so the browser reads
    the copies in one order. Its second layer is [board to play, unit, second unit]. Each weight
    is folded, so that 0, -1, 1, -2 become 0, 1, 2, 3. That leaves the high bytes nearly all
    alike, and gzip does well on them.
    """
    by_copy = net.second.transpose(0, 2, 1).reshape(KINDS, COPIES, -1)
    second = by_copy[KIND_OF[:, np.newaxis], ORDERS[:, 0].argsort()]
    biases = np.concatenate([net.output_bias[KIND_OF], net.second_bias[KIND_OF]], axis=None)
    weights = np.concatenate([net.output[KIND_OF], second, net.hidden], axis=None)
    folded = (weights << 1 ^ weights >> 15).astype("<u2")
    low_then_high = folded.view(np.uint8).reshape(-1, 2).T
    return biases.astype("<i4").tobytes() + low_then_high.tobytes()
