"""A player's days games, as the lists and the count of turns show them."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils.timesince import timeuntil
from django_stubs_ext import StrOrPromise

from games.engine import Mark
from games.models import Game, Offer, PaceName, Player
from games.models.game import GameQuerySet
from games.play import timing

#: A result that the player has not seen, or an offer of a rematch, is listed for this long.
NEWS_LASTS = timedelta(days=14)


@dataclass(frozen=True)
class Seating:
    game: Game
    side: Mark

    @property
    def opponent(self) -> StrOrPromise:
        return self.game.name_of(self.side.other)

    @property
    def due_at(self) -> datetime:
        due_at = timing.move_due_at(self.game)
        assert due_at
        return due_at

    @property
    def time_left(self) -> str:
        """The time left in one unit, such as "2 days", so that the words seldom change."""
        return timeuntil(self.due_at, depth=1)

    @property
    def is_asked_for_rematch(self) -> bool:
        return (self.game.offer, self.game.offer_by) == (Offer.REMATCH, self.side.other)

    @property
    def has_seen_the_end(self) -> bool:
        left_at, ended_at = self.game.away_since(self.side), self.game.finished_at
        return not left_at or bool(ended_at and left_at > ended_at)


@dataclass(frozen=True)
class Turns:
    """A player's days games. Those in progress come with the most urgent first."""

    own: list[Seating]
    theirs: list[Seating]
    news: list[Seating]

    def __bool__(self) -> bool:
        return bool(self.own or self.theirs or self.news)


def turns_of(player: Player | None, now: datetime) -> Turns:
    """A player's days games, in one query."""
    if not (player and player.plays_by_days):
        return Turns([], [], [])
    recent = Q(finished_at=None) | Q(finished_at__gt=now - NEWS_LASTS)
    games = _days_games_of(player.pk).filter(recent).with_players().order_by("finished_at")
    seatings = [Seating(game, _side_in(game, player.pk)) for game in games]
    playing = sorted((one for one in seatings if not one.game.is_over), key=lambda one: one.due_at)
    ended = [one for one in seatings if one.game.is_over]
    return Turns(
        own=[one for one in playing if one.game.turn is one.side],
        theirs=[one for one in playing if one.game.turn is not one.side],
        news=[one for one in ended if one.is_asked_for_rematch or not one.has_seen_the_end],
    )


def count_turns(player_id: int) -> int:
    """How many days games await the player's move."""
    games = _days_games_of(player_id).filter(finished_at=None)
    return sum(game.player_id(game.turn) == player_id for game in games)


def _days_games_of(player_id: int) -> GameQuerySet:
    # The pace is beside each seat, so that each finds its own index.
    return Game.objects.filter(
        Q(x=player_id, pace=PaceName.DAYS) | Q(o=player_id, pace=PaceName.DAYS)
    )


def _side_in(game: Game, player_id: int) -> Mark:
    """A merge can put one player in both seats."""
    return game.turn if game.player_id(game.turn) == player_id else game.turn.other
