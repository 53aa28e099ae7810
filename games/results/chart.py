"""The geometry of a line chart. Coordinates are percentages, from the top left."""

import math
from collections.abc import Sequence

MOST_GRID_STEPS = 4
GRID_STEPS = (10, 25, 50, 100, 250, 500, 1000, 2500)


class LineChart:
    """One point for each value, evenly spaced. It needs at least two."""

    def __init__(self, values: Sequence[int], *, ceiling: float = math.inf) -> None:
        self._values = values
        self.first, self.last = values[0], values[-1]
        self.lowest, self.highest = min(values), max(values)
        spread = self.highest - self.lowest
        self._step = next(step for step in GRID_STEPS if spread <= step * MOST_GRID_STEPS)
        self._top = math.ceil(min(self.highest + 1, ceiling) / self._step) * self._step
        self._bottom = min(self.lowest // self._step * self._step, self._top - self._step)

    @property
    def line(self) -> str:
        steps = len(self._values) - 1
        return " ".join(
            f"{100 * place / steps:.1f},{self._y(value)}"
            for place, value in enumerate(self._values)
        )

    @property
    def grid(self) -> list[tuple[int, str]]:
        """Each round value, with its height."""
        return [(n, self._y(n)) for n in range(self._bottom, self._top + 1, self._step)]

    @property
    def last_y(self) -> str:
        return self._y(self.last)

    def _y(self, value: int) -> str:
        return f"{100 * (self._top - value) / (self._top - self._bottom):.1f}"
