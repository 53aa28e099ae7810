"""How two players have fared against each other, worked out from their online games."""

from collections import Counter
from collections.abc import Callable
from operator import add
from typing import NamedTuple

from django.db.models import Count
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.base.translation import fill
from games.models import Game, Mode, Result


class Score(NamedTuple):
    wins: int
    draws: int
    losses: int

    @property
    def summary(self) -> StrOrPromise | None:
        """The score in points, as a sentence for its holder. None before their first result."""
        if not any(self):
            return None
        if self.wins == self.losses:
            # Translators: The points of two players in all their games together.
            message = _("You are level at %(own)s–%(theirs)s")
        elif self.wins > self.losses:
            message = _("You lead %(own)s–%(theirs)s")
        else:
            message = _("You trail %(own)s–%(theirs)s")
        return fill(message, own=self._points(self.wins), theirs=self._points(self.losses))

    def _points(self, wins: int) -> str:
        whole, half = divmod(2 * wins + self.draws, 2)
        return f"{whole or ''}½" if half else str(whole)


def score_against(player_id: int, opponent_id: int) -> Score:
    return scores_among({player_id, opponent_id})(player_id, opponent_id)


def scores_among(player_ids: set[int]) -> Callable[[int, int], Score]:
    """A look-up of any one's score against any other, for one query."""
    games = Game.objects.filter(x__among=player_ids, o__among=player_ids, mode=Mode.ONLINE)
    rows = games.values_list("x", "o", "result").annotate(count=Count("*")) if player_ids else []
    counts = Counter({(x, o, result): count for x, o, result, count in rows})

    def score(one: int, other: int) -> Score:
        as_x = (counts[one, other, result] for result in (Result.X, Result.DRAW, Result.O))
        as_o = (counts[other, one, result] for result in (Result.O, Result.DRAW, Result.X))
        return Score(*map(add, as_x, as_o))

    return score
