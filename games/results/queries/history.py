"""A player's own games."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import NamedTuple, Self

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import Mark
from games.models import Game, Mode, Player, Result
from games.models.game import GameQuerySet
from games.models.game_indexes import PLAYED_AT

PAGE_SIZE = 20


class OwnResult(models.TextChoices):
    """How a game went for one of its players."""

    WON = "won", _("Won")
    LOST = "lost", _("Lost")
    DRAWN = "drawn", _("Drawn")
    UNFINISHED = "unfinished", _("Unfinished")


class Bookmark(NamedTuple):
    """A game's place in a history. Unlike a page number, it stays put as games are added."""

    played_at: datetime
    game_id: str

    def __str__(self) -> str:
        return f"{self.played_at.isoformat()}_{self.game_id}"


@dataclass(frozen=True)
class Entry:
    """A game as one of its players sees it. `side` is None if they hold both seats."""

    game: Game
    side: Mark | None

    @classmethod
    def of(cls, player: Player, game: Game) -> Self:
        seats = game.seats_of(player.pk)
        return cls(game, seats[0] if len(seats) == 1 else None)

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.game.played_at, self.game.pk)

    @property
    def verdict(self) -> OwnResult | None:
        """How the game went, or None if it has no result or the player held both seats."""
        if not self.game.is_over:
            return OwnResult.UNFINISHED
        if self.game.result == Result.DRAW:
            return OwnResult.DRAWN
        if not (self.game.result and self.side):
            return None
        return OwnResult.WON if self.game.result == self.side else OwnResult.LOST

    @property
    def opponent(self) -> StrOrPromise | None:
        return self.side and self.game.name_of(self.side.other)

    @property
    def rival_id(self) -> int | None:
        """The opponent, if that is another player."""
        return self.game.player_id(self.side.other) if self.side else None

    @property
    def opponent_rating(self) -> str | None:
        return self.side and self.game.rating_label(self.side.other)

    @property
    def rating_change(self) -> int | None:
        return self.game.rating_change(self.side) if self.side else None


class HistoryPage(NamedTuple):
    """Entries, newest first, and the bookmarks that lead on if there are more."""

    entries: list[Entry]
    newer: Bookmark | None = None
    older: Bookmark | None = None


def history_page(
    player: Player,
    *,
    mode: str = "",
    variant: str = "",
    verdict: str = "",
    against: Player | None = None,
    before: Bookmark | None = None,
    after: Bookmark | None = None,
    size: int = PAGE_SIZE,
) -> HistoryPage:
    """The newest games, or those just `before` or `after` a bookmark."""
    games = _beyond(before, after)
    if mode:
        games = games.filter(mode=mode)
    if against:
        games = games.filter(mode=Mode.ONLINE)
    if variant:
        games = games.filter(variant=variant)

    found = games.first_in_each_seat(size + 1, partial(_seated, player, against, verdict))
    found = found.with_players().latest_first()
    found = found.reverse() if after else found
    nearest_first = [Entry.of(player, game) for game in found[: size + 1]]
    entries = nearest_first[:size]
    if not entries:
        return HistoryPage([])
    onward = entries[-1].bookmark if len(nearest_first) > size else None
    back = entries[0].bookmark if before or after else None
    return HistoryPage(entries[::-1], onward, back) if after else HistoryPage(entries, back, onward)


def _beyond(before: Bookmark | None, after: Bookmark | None) -> GameQuerySet:
    """The games past a bookmark, nearest first."""
    games = Game.objects.latest_first().alias(date=PLAYED_AT)
    if after:
        later = games.filter(date__gte=after.played_at).reverse()
        return later.exclude(date=after.played_at, pk__lte=after.game_id)
    if before:
        games = games.filter(date__lte=before.played_at)
        games = games.exclude(date=before.played_at, pk__gte=before.game_id)
    return games


def _seated(player: Player, against: Player | None, verdict: str, side: Mark) -> Q:
    has_opponent = ~Q(**{side.other.value: player})
    conditions: dict[str, Q] = {
        "": Q(),
        OwnResult.WON: Q(result=side) & has_opponent,
        OwnResult.LOST: Q(result=side.other) & has_opponent,
        OwnResult.DRAWN: Q(result=Result.DRAW),
        OwnResult.UNFINISHED: Q(finished_at=None),
    }
    facing = Q(**{side.other.value: against}) if against else Q()
    return Q(**{side.value: player}) & facing & conditions[verdict]
