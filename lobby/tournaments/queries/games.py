"""A tournament's games, under the names that its standings have."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import Mark
from games.models.player import ANONYMOUS
from lobby.models import Pairing, Tournament
from lobby.tournaments.queries.standings import Table


class EntrantNames(dict[int, StrOrPromise]):
    """By entry. They are the same for everyone who has the tournament's link."""

    def __init__(self, tournament: Tournament, now: datetime) -> None:
        super().__init__((row.id, row.name or ANONYMOUS) for row in Table(tournament, now).rows)

    def __missing__(self, entry_id: int) -> StrOrPromise:
        return _("Removed player")

    def by_side(self, pairing: Pairing) -> dict[Mark, StrOrPromise]:
        return {Mark.X: self[pairing.x_id], Mark.O: self[pairing.o_id]}


def with_games(pairings: QuerySet[Pairing]) -> QuerySet[Pairing]:
    """A game goes once both its players are deleted."""
    return pairings.filter(game__isnull=False).select_related("game__x", "game__o")
