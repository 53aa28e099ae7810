"""How a solo rating follows results against Match me, and which opponent it calls for."""

import math
from dataclasses import dataclass

from games.ai.ladder import nearest_rating
from games.engine import Mark, Variant

FLOOR = 100
PROVISIONAL_GAMES = 10

# Elo's K, which falls with each game.
_FIRST_K, _K_FALL, _LEAST_K = 280, 16, 40
_MOST_HASTE = 3
_FOREGONE = 1 / 3  # a result that is this near to the expected score, or nearer


@dataclass(frozen=True)
class Solo:
    """A solo rating. `Solo()` is a newcomer's. All three fields must be stored."""

    rating: int = 700
    games: int = 0
    run: int = 0  # the latest wins in a row, or minus the latest losses in a row

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    def after(self, score: float, opponent_rating: int, mark: Mark) -> "Solo":
        """This rating after scoring 1, 0.5 or 0 with this mark, from the empty board."""
        lead = self.rating + _edge(self.rating, mark) - opponent_rating
        surprise = score - 1 / (1 + 10 ** (-lead / 400))
        run = max(self.run, 0) + 1 if score == 1 else min(self.run, 0) - 1 if score == 0 else 0
        weight = max(_LEAST_K, _FIRST_K - _K_FALL * self.games)
        # A run says that the rating lags, unless its results were foregone.
        if abs(surprise) > _FOREGONE:
            weight *= min(max(abs(run) - 1, 1), _MOST_HASTE)
        change = math.floor(weight * surprise + 0.5)
        return Solo(max(FLOOR, self.rating + change), self.games + 1, run)

    def opponent(self, variant: Variant, mark: Mark) -> int:
        """The rating of the rung that makes the most even game for a player with this mark."""
        return nearest_rating(self.rating + _edge(self.rating, mark), variant)


def _edge(rating: int, mark: Mark) -> float:
    """What moving first is worth, or moving second costs. Stronger players make more of it."""
    return (1 if mark == Mark.X else -1) * rating / 20
