"""The levels and the nets, as the browser's computer reads them."""

import json
from dataclasses import asdict

import numpy as np

from games.ai.kernels.gradient import UNITS
from games.ai.kernels.value import Net
from games.ai.ladder import RUNGS
from games.ai.nets import shipped_net
from games.engine import Variant


def data_files() -> dict[str, bytes]:
    """Each file's content, by its name. The levels are all the rungs, from the weakest."""
    levels = [asdict(rung.style) | {"ratings": rung.ratings} for rung in RUNGS]
    nets = {f"{variant}.bin": _pack(shipped_net(variant)) for variant in Variant}
    return {"levels.json": json.dumps(levels).encode(), **nets}


def _pack(net: Net) -> bytes:
    """The biases as 32-bit numbers, then every weight's low byte, then every weight's high byte.

    The weights are the output rows, then the first quarter of each hidden row; the other quarters
    are its turns. Each is folded, so that 0, -1, 1, -2 become 0, 1, 2, 3. That leaves the high
    bytes nearly all alike, and gzip does well on them.
    """
    weights = np.concatenate([net.output.ravel(), net.hidden[:, :UNITS].ravel()])
    folded = (weights << 1 ^ weights >> 15).astype("<u2")
    low_then_high = folded.view(np.uint8).reshape(-1, 2).T
    return net.bias.astype("<i4").tobytes() + low_then_high.tobytes()
