from collections.abc import Callable
from typing import TYPE_CHECKING

from django.db import models
from django.db.models import Q

from games.engine import Mark
from games.models.game_choices import Mode
from games.models.game_indexes import PLAYED_AT

if TYPE_CHECKING:
    from games.models.game import Game  # noqa: F401


class GameQuerySet(models.QuerySet["Game"]):
    def of(self, *player_ids: int) -> "GameQuerySet":
        return self.filter(Q(x__among=player_ids) | Q(o__among=player_ids))

    def alone(self, player_id: int) -> "GameQuerySet":
        """The player's games that have no other player in them."""
        # Each term names both seats, so that the index of pairs alone answers it.
        seats = Q(x=player_id, o=player_id) | Q(x=player_id, o=None) | Q(x=None, o=player_id)
        return self.filter(seats).exclude(mode=Mode.ONLINE)

    def first_in_each_seat(self, count: int, seated: Callable[[Mark], Q]) -> "GameQuerySet":
        """Of games in order of date, enough to hold the first `count` in either seat, in no order.

        Each seat's subquery walks that seat's index and stops. An OR of the seats would sort all
        the player's games, and for an OR of the subqueries PostgreSQL reads everyone's.
        """
        firsts = (self.filter(seated(side)).values("pk")[:count] for side in Mark)
        # Wrapped, since SQLite takes no LIMIT in a part of a UNION.
        every = GameQuerySet(self.model)
        as_x, as_o = (every.filter(pk__in=first).values("pk") for first in firsts)
        return every.filter(pk__in=as_x.union(as_o, all=True))

    def between(self, one: int, other: int) -> "GameQuerySet":
        return self.filter(Q(x=one, o=other) | Q(x=other, o=one), mode=Mode.ONLINE)

    def not_played_on(self) -> "GameQuerySet":
        return self.filter(start="", given_plies=0)

    def latest_first(self) -> "GameQuerySet":
        return self.order_by(PLAYED_AT.desc(), "-pk")

    def with_players(self) -> "GameQuerySet":
        return self.select_related("x", "o")
