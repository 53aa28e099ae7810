"""How two players have fared against each other, worked out from their online games."""

from typing import NamedTuple

from django.db.models import Count, Q
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.base.translation import fill
from games.engine import Mark
from games.models import Game, Result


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

    def for_opponent(self) -> "Score":
        return Score(self.losses, self.draws, self.wins)

    def _points(self, wins: int) -> str:
        whole, half = divmod(2 * wins + self.draws, 2)
        return f"{whole or ''}½" if half else str(whole)


def score_against(player_id: int, opponent_id: int) -> Score:
    def won_by(winner: int) -> Count:
        return Count("pk", filter=Q(x=winner, result=Mark.X) | Q(o=winner, result=Mark.O))

    counts = Game.objects.between(player_id, opponent_id).aggregate(
        wins=won_by(player_id),
        draws=Count("pk", filter=Q(result=Result.DRAW)),
        losses=won_by(opponent_id),
    )
    return Score(**counts)
