"""Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system"."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

#: A rating with a larger deviation than this is still a guess.
PROVISIONAL_DEVIATION = 110.0
MAX_DEVIATION = 350.0
TAU = 0.5

_CENTRE = 1500.0
_SCALE = 400 / math.log(10)
_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Glicko:
    rating: float = _CENTRE
    deviation: float = MAX_DEVIATION
    volatility: float = 0.06

    @property
    def is_provisional(self) -> bool:
        return self.deviation > PROVISIONAL_DEVIATION

    @property
    def label(self) -> str:
        return f"{self.rating:.0f}{'?' * self.is_provisional}"

    def after_rest(self, periods: float) -> "Glicko":
        """This rating, less certain after rating periods with no games."""
        grown = math.sqrt(self.deviation**2 + periods * (self.volatility * _SCALE) ** 2)
        return replace(self, deviation=min(grown, max(self.deviation, MAX_DEVIATION)))

    def after_games(self, games: Sequence[tuple["Glicko", float]]) -> "Glicko":
        """This rating after one period's games, each an opponent and a score of 1, 0.5 or 0."""
        information = surprise = 0.0
        for opponent, score in games:
            weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
            expected = 1 / (1 + math.exp(-weight * (self.rating - opponent.rating) / _SCALE))
            information += weight**2 * expected * (1 - expected)
            surprise += weight * (score - expected)

        phi = self.deviation / _SCALE
        volatility = _new_volatility(self.volatility, phi, 1 / information, surprise / information)
        new_phi = 1 / math.sqrt(1 / (phi**2 + volatility**2) + information)
        return Glicko(self.rating + _SCALE * new_phi**2 * surprise, _SCALE * new_phi, volatility)


def _new_volatility(sigma: float, phi: float, variance: float, delta: float) -> float:
    """Step 5 of the paper, with its names: the root of f by the Illinois method."""
    start = math.log(sigma**2)

    def f(x: float) -> float:
        spread = phi**2 + variance + math.exp(x)
        return math.exp(x) * (delta**2 - spread) / (2 * spread**2) - (x - start) / TAU**2

    a = start
    if delta**2 > phi**2 + variance:
        b = math.log(delta**2 - phi**2 - variance)
    else:
        b = start - TAU
        while f(b) < 0:
            b -= TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return math.exp(a / 2)
