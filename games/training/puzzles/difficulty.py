"""How a puzzle's rating learns: each first try is a Glicko-2 game, from the puzzle's side too."""

from dataclasses import dataclass
from datetime import date

from games.ratings.glicko import Glicko

#: The doubt in a rating that is only the miner's estimate.
PUZZLE_DEVIATION = 150
#: No crowd can move a rating further than this in a day.
MOST_IN_A_DAY = 50
#: A puzzle does not change as a player does, so its rating is left to settle.
_VOLATILITY = 0.01


def can_teach(solver: Glicko) -> bool:
    """A result says little until the solver's own rating is known, and a guest is free to make."""
    return not solver.is_provisional


@dataclass(frozen=True)
class Difficulty:
    rating: float
    deviation: float
    earlier_rating: float  # as `changed_on` began
    changed_on: date

    @classmethod
    def estimated(cls, rating: float) -> "Difficulty":
        return cls(rating, PUZZLE_DEVIATION, rating, date.min)

    def shown_on(self, day: date) -> float:
        """The rating for a whole day, so that others' results do not swap one's puzzle."""
        return self.rating if self.changed_on < day else self.earlier_rating

    def after_try(self, solver: Glicko, score: float, day: date) -> "Difficulty":
        """The difficulty after a first try. `score` is the solver's."""
        shown = self.shown_on(day)
        after = Glicko(self.rating, self.deviation, _VOLATILITY).after_games([(solver, 1 - score)])
        rating = min(max(after.rating, shown - MOST_IN_A_DAY), shown + MOST_IN_A_DAY)
        # A result that the limit kept out has made the rating no surer.
        deviation = after.deviation if rating == after.rating else self.deviation
        return Difficulty(rating, deviation, shown, max(day, self.changed_on))
