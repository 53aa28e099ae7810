"""A training run on disk, so that an interruption loses one round at most."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from games.ai.kernels.gradient import Weights
from games.ai.kernels.rules import STATE
from games.ai.train.examples import Examples
from games.ai.train.fit import Learner
from games.engine import Variant


@dataclass(frozen=True)
class Plan:
    """The settings that decide a training run's result."""

    variant: Variant
    seed: int = 1
    rounds: int = 100
    games: int = 4250  # of self-play in a round


@dataclass
class Progress:
    learner: Learner
    champion: Weights  # the last learner to win its match
    rounds: int = 0
    positions: int = 0
    promotions: int = 0


class Folder:
    """A run's checkpoints. Raises ValueError if the folder holds the run of another plan."""

    def __init__(self, path: Path, plan: Plan) -> None:
        self._path = path
        path.mkdir(parents=True, exist_ok=True)
        record, wanted = path / "plan.json", json.dumps(asdict(plan))
        if not record.exists():
            record.write_text(wanted)
        elif (found := record.read_text(errors="replace")) != wanted:
            raise ValueError(f"{path} holds another run, {found[:200]}: choose another --folder")

    def save_examples(self, round_number: int, examples: Examples) -> None:
        self._save(f"examples-{round_number}", examples._asdict())

    def load_examples(self, round_number: int) -> Examples:
        with np.load(self._path / f"examples-{round_number}.npz") as arrays:
            return Examples(arrays["states"].view(STATE), arrays["targets"])

    def save_progress(self, progress: Progress) -> None:
        sets = (*vars(progress.learner).values(), progress.champion)
        layers = dict(zip(Weights._fields, zip(*sets, strict=True), strict=True))
        counts = progress.rounds, progress.positions, progress.promotions
        self._save("progress", {**layers, "counts": counts})

    def load_progress(self) -> Progress | None:
        if not (self._path / "progress.npz").exists():
            return None
        with np.load(self._path / "progress.npz") as arrays:
            *learner, champion = map(Weights, *(arrays[layer] for layer in Weights._fields))
            return Progress(Learner(*learner), champion, *arrays["counts"].tolist())

    def _save(self, name: str, arrays: dict[str, Any]) -> None:
        """The file appears whole or not at all."""
        unfinished = self._path / "unfinished.npz"
        np.savez(unfinished, **arrays)
        unfinished.replace(self._path / f"{name}.npz")
