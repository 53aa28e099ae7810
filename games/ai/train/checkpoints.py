"""A training run on disk, so that an interruption loses one round at most."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from games.ai.kernels.rules import STATE
from games.ai.train.examples import Examples
from games.ai.train.fit import Learner
from games.engine import Variant


@dataclass(frozen=True)
class Plan:
    """The settings that decide a training run's result."""

    variant: Variant
    seed: int = 1
    rounds: int = 200
    games: int = 28_000  # of self-play in a round


@dataclass
class Progress:
    learner: Learner
    rounds: int = 0
    positions: int = 0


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

    def delete_examples(self, before: int) -> None:
        for round_number in range(before):
            (self._path / f"examples-{round_number}.npz").unlink(missing_ok=True)

    def save_progress(self, progress: Progress) -> None:
        counts = progress.rounds, progress.positions
        self._save("progress", {"memory": progress.learner.memory, "counts": counts})

    def load_progress(self) -> Progress | None:
        if not (self._path / "progress.npz").exists():
            return None
        with np.load(self._path / "progress.npz") as arrays:
            progress = Progress(Learner(), *arrays["counts"].tolist())
            progress.learner.memory[:] = arrays["memory"]
        return progress

    def _save(self, name: str, arrays: dict[str, Any]) -> None:
        """The file appears whole or not at all."""
        unfinished = self._path / "unfinished.npz"
        np.savez(unfinished, **arrays)
        unfinished.replace(self._path / f"{name}.npz")
