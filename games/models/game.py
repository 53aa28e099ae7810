from collections.abc import Callable, Iterable
from datetime import datetime
from functools import lru_cache

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from django_stubs_ext import StrOrPromise

from games.base.translation import fill, in_english
from games.engine import Mark, Position
from games.engine.fen import first_position
from games.engine.records import played_by_bot
from games.engine.symmetry import canonical_line
from games.models.creatures import CREATURE_BY_CHOICE, Creature
from games.models.game_choices import (
    MARK_NAMES,
    MATCH_ME,
    MATCH_ME_NAME,
    VARIANT_NAMES,
    Ending,
    Mode,
    Offer,
    Opponent,
    OwnSide,
    PaceName,
    Result,
    StandIn,
)
from games.models.game_indexes import INDEXES, PLAYED_AT
from games.models.player import Player
from games.models.shown_names import labelled, stand_in_name

#: A browser may name a new game itself, so that it is one game wherever it begins.
ID_PATTERN = r"^[A-Za-z0-9]{12}\Z"
#: Two for each of the moves that the opening explorer has results for.
OPENING_KEY_LETTERS = 40
_UNTIMED = "-"


def unguessable_id() -> str:
    return get_random_string(12)


def opening_key_of(moves: str) -> str:
    return canonical_line(moves.replace(" ", "")[:OPENING_KEY_LETTERS])


def days_in(time_control: str) -> int | None:
    """3 for `3d`, and None for any other kind of clock."""
    return int(time_control[:-1]) if time_control.endswith("d") else None


def name_of_clock(time_control: str) -> StrOrPromise:
    if not (days := days_in(time_control)):
        return time_control
    name = ngettext_lazy("%(days)d day per move", "%(days)d days per move", "days")
    return fill(name, days=days)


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
        as_x, as_o = (Game.objects.filter(pk__in=first).values("pk") for first in firsts)
        return Game.objects.filter(pk__in=as_x.union(as_o, all=True))

    def between(self, one: int, other: int) -> "GameQuerySet":
        return self.filter(Q(x=one, o=other) | Q(x=other, o=one), mode=Mode.ONLINE)

    def not_played_on(self) -> "GameQuerySet":
        return self.filter(start="", given_plies=0)

    def latest_first(self) -> "GameQuerySet":
        return self.order_by(PLAYED_AT.desc(), "-pk")

    def with_players(self) -> "GameQuerySet":
        return self.select_related("x", "o")


class Game(models.Model):
    """The one record of a game in any mode. Only actions write it."""

    id = models.CharField(primary_key=True, max_length=12, default=unguessable_id, editable=False)
    mode = models.CharField(max_length=11, choices=Mode)
    variant = models.CharField(max_length=11, choices=VARIANT_NAMES)
    start = models.TextField(blank=True, help_text="As a FEN, if not the empty board")
    moves = models.TextField(blank=True, help_text="Separated by spaces: e5 e1 a9")
    move_times = models.TextField(
        blank=True, default="", db_default="", help_text="Tenths of a second, or - if not known"
    )
    given_plies = models.PositiveSmallIntegerField(
        default=0, db_default=0, help_text="How many of the moves were on the board as it began"
    )
    opening_key = models.CharField(
        max_length=OPENING_KEY_LETTERS,
        blank=True,
        default="",
        db_default="",
        help_text="Its first moves, however the board is turned, if its result counts for them",
    )
    version = models.PositiveIntegerField(default=0, help_text="Rises with every change")
    assisted = models.BooleanField(default=False, help_text="A hint or an undo was used")

    # A seat is empty for the computer, or once its player has deleted their account.
    # On one device, and in an imported game, the same player holds both.
    x = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="games_as_x", db_index=False
    )
    o = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="games_as_o", db_index=False
    )
    own_side = models.CharField(
        max_length=7,
        choices=OwnSide,
        blank=True,
        default="",
        db_default="",
        help_text="Of a player who holds both seats. Empty until it is known.",
    )
    computer_side = models.CharField(max_length=1, choices=MARK_NAMES, blank=True)
    level = models.PositiveSmallIntegerField(null=True, blank=True)
    matched = models.BooleanField(
        default=False, db_default=False, help_text="Against Match me. The level is the nearest."
    )
    creature = models.CharField(
        max_length=12,
        blank=True,
        default="",
        db_default="",
        help_text="An opponent between two levels. The level is the lower.",
    )
    # These four are private, as the solo rating is.
    opponent_rating = models.SmallIntegerField(null=True, blank=True, help_text="The computer's")
    solo_rated = models.BooleanField(
        default=False, db_default=False, help_text="An unaided result moves the solo rating"
    )
    solo_rating = models.SmallIntegerField(
        null=True, blank=True, help_text="Once it had counted, unless that was still provisional"
    )
    solo_change = models.SmallIntegerField(null=True, blank=True)
    upload_key = models.UUIDField(
        null=True, blank=True, unique=True, help_text="The browser's name for an offline game"
    )
    upload_revision = models.PositiveIntegerField(
        default=0, db_default=0, help_text="The latest copy that was taken under that name"
    )
    replied_on_device = models.BooleanField(
        default=False, db_default=False, help_text="A browser chose some of the computer's moves"
    )
    tags = models.JSONField(
        default=dict, blank=True, help_text="An imported record's, or a room's names for X and O"
    )

    created_at = models.DateTimeField()
    turn_started_at = models.DateTimeField()
    deadline = models.DateTimeField(null=True, blank=True, help_text="When the sweeper must act")
    finished_at = models.DateTimeField(null=True, blank=True)
    result = models.CharField(max_length=4, choices=Result, blank=True)
    reason = models.CharField(max_length=11, choices=Ending, blank=True)
    rematch = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="previous"
    )

    # The rest is for online games.
    pace = models.CharField(
        max_length=4, choices=PaceName, default=PaceName.LIVE, db_default=PaceName.LIVE
    )
    event = models.CharField(
        max_length=12, blank=True, default="", db_default="", help_text="The id of its tournament"
    )
    rated = models.BooleanField(default=False)
    with_bot = models.BooleanField(default=False, db_default=False, help_text="In either seat")
    is_ladder = models.BooleanField(
        default=False,
        db_default=False,
        help_text="It moves bots' ratings. The computer may hold a seat, as an anchor.",
    )
    x_rating = models.SmallIntegerField(null=True, blank=True, help_text="As the game began")
    o_rating = models.SmallIntegerField(null=True, blank=True)
    x_provisional = models.BooleanField(default=False)
    o_provisional = models.BooleanField(default=False)
    x_rating_change = models.SmallIntegerField(null=True, blank=True)
    o_rating_change = models.SmallIntegerField(null=True, blank=True)
    time_control = models.CharField(max_length=5, blank=True)
    x_ms = models.PositiveIntegerField(default=0)
    o_ms = models.PositiveIntegerField(default=0)
    first_move_seconds = models.PositiveSmallIntegerField(default=0)
    waits_until = models.DateTimeField(
        null=True, blank=True, help_text="Set until both players of an invitation are there"
    )
    x_away_since = models.DateTimeField(null=True, blank=True)
    o_away_since = models.DateTimeField(null=True, blank=True)
    given_back_ms = models.PositiveBigIntegerField(default=0, help_text="For outages, this turn")
    outage_ms = models.PositiveBigIntegerField(default=0, help_text="The whole of that outage")
    given_back_until = models.DateTimeField(null=True, blank=True)
    offer = models.CharField(max_length=8, choices=Offer, blank=True)
    offer_by = models.CharField(max_length=1, choices=MARK_NAMES, blank=True)
    offer_declined_by = models.CharField(max_length=1, choices=MARK_NAMES, blank=True)
    past_offers = models.JSONField(default=list, blank=True, help_text="Each [kind, side, ply]")
    aborted_by = models.CharField(
        max_length=1,
        choices=MARK_NAMES,
        blank=True,
        default="",
        db_default="",
        help_text="The side that called it off, if one did",
    )
    reminded = models.BooleanField(
        default=False, db_default=False, help_text="Of this turn's deadline"
    )
    # In a days game, they have yet to see its end, or that their rematch was declined.
    x_has_news = models.BooleanField(default=False, db_default=False)
    o_has_news = models.BooleanField(default=False, db_default=False)
    position_key = models.CharField(
        max_length=41,
        blank=True,
        default="",
        db_default="",
        help_text="Finds rated days games by position",
    )
    x_series_score = models.FloatField(default=0, help_text="From the games before this rematch")
    o_series_score = models.FloatField(default=0)

    objects = GameQuerySet.as_manager()

    class Meta:
        indexes = INDEXES
        constraints = [
            models.CheckConstraint(
                condition=Q(finished_at=None, result="", reason="")
                | (Q(finished_at__isnull=False, deadline=None) & ~Q(reason="")),
                name="ending_is_whole",
            )
        ]

    def __str__(self) -> str:
        return _("%(x)s against %(o)s") % {side.value: self.name_of(side) for side in Mark}

    def get_absolute_url(self) -> str:
        return reverse("play", args=[self.id])

    # The board

    @property
    def move_list(self) -> list[str]:
        return self.moves.split()

    @property
    def move_seconds(self) -> list[float | None]:
        """How long each move took, or None for one that was not timed."""
        times = [None if one == _UNTIMED else int(one) / 10 for one in self.move_times.split()]
        return times + [None] * (self.ply - len(times))

    @move_seconds.setter
    def move_seconds(self, seconds: Iterable[float | None]) -> None:
        tenths = (_UNTIMED if one is None else str(round(10 * one)) for one in seconds)
        self.move_times = " ".join(tenths).rstrip(f" {_UNTIMED}")

    @property
    def start_position(self) -> Position:
        return _replay(self.variant, self.start, "")

    @property
    def position(self) -> Position:
        return _replay(self.variant, self.start, self.moves)

    @property
    def ply(self) -> int:
        return len(self.move_list)

    @property
    def length(self) -> int:
        """In moves as they are numbered, which is how players are told it."""
        return self.start_position.move_number(self.ply)

    @property
    def turn(self) -> Mark:
        return self.turn_after(self.ply)

    def turn_after(self, ply: int) -> Mark:
        first = self.start_position.turn
        return first.other if ply % 2 else first

    @property
    def is_played_on(self) -> bool:
        """Whether it began at a position that was handed to it. Its result is then no feat."""
        return bool(self.start or self.given_plies)

    def set_opening_key(self) -> None:
        """Call it as the game ends."""
        if self.result and not (self.is_played_on or self.is_ladder):
            self.opening_key = opening_key_of(self.moves)

    @property
    def is_over(self) -> bool:
        return self.finished_at is not None

    @property
    def played_at(self) -> datetime:
        return self.finished_at or self.created_at

    @property
    def is_under_way(self) -> bool:
        """Whether both sides have come and moved. Until then, leaving is free.

        It never is on the ladder, where a bot could pick its sides that way.
        """
        return self.is_ladder or (self.ply >= 2 and not self.waits_until)

    @property
    def days_per_move(self) -> int | None:
        return days_in(self.time_control)

    @property
    def clock_name(self) -> StrOrPromise:
        return name_of_clock(self.time_control)

    @property
    def offer_number(self) -> int:
        """The latest offer's number, counted from 1."""
        return len(self.past_offers)

    # The seats

    @property
    def player_ids(self) -> set[int]:
        return {player_id for player_id in (self.x_id, self.o_id) if player_id}

    @property
    def is_computers_turn(self) -> bool:
        return not self.is_over and self.computer_side == self.turn

    @property
    def persons_side(self) -> Mark:
        """The player's side, in a game against the computer."""
        return Mark(self.computer_side).other

    @property
    def opponent(self) -> Opponent | None:
        """The computer, as it was chosen."""
        return MATCH_ME if self.matched else self.creature or self.level

    @property
    def named_opponent(self) -> Creature | None:
        return CREATURE_BY_CHOICE.get(self.opponent or "")

    def player(self, mark: Mark) -> Player | None:
        return self.x if mark is Mark.X else self.o

    def player_id(self, mark: Mark) -> int | None:
        return self.x_id if mark is Mark.X else self.o_id

    def is_bot(self, mark: Mark) -> bool:
        if self.mode == Mode.IMPORTED:
            return played_by_bot(self.tags, mark)
        if not self.with_bot or self.computer_side == mark:
            return False
        if player := self.player(mark):
            return player.is_bot
        # It has been deleted. Off the ladder, a bot meets only people.
        opponent = self.player(mark.other)
        return self.is_ladder or bool(opponent and not opponent.is_bot)

    def seats_of(self, player_id: int | None) -> list[Mark]:
        return [mark for mark in Mark if player_id and self.player_id(mark) == player_id]

    def sides_played_by(self, player_id: int | None) -> list[Mark]:
        """Holding both seats is not playing both: a friend or a stranger may have had either."""
        seats = self.seats_of(player_id)
        if len(seats) < len(Mark):
            return seats
        return [side for side in seats if self.own_side in (side, OwnSide.BOTH)]

    def author_of(self, ply: int) -> int | None:
        """The id of the player whose own choice the move after `ply` others was, if any."""
        side = self.turn_after(ply)
        player_id = self.player_id(side)
        is_own = ply >= self.given_plies and side in self.sides_played_by(player_id)
        return player_id if is_own else None

    def stand_in(self, mark: Mark) -> StandIn | None:
        if self.mode in (Mode.SAME_DEVICE, Mode.IMPORTED):
            return None if self.tags.get(mark.name) else StandIn.SIDE
        if self.level and self.computer_side == mark:
            return StandIn.COMPUTER
        return None if self.player_id(mark) else StandIn.ANONYMOUS

    def name_of(self, mark: Mark) -> StrOrPromise:
        return labelled(self._plain_name(mark), is_bot=self.is_bot(mark))

    def recorded_name(self, mark: Mark) -> str:
        """As programs read it: in snapshots, records and downloads, where a flag tells of a bot."""
        if self.computer_side == mark and isinstance(self.opponent, int):
            return f"Computer, level {self.level}"
        return in_english(self._plain_name(mark))

    def _plain_name(self, mark: Mark) -> StrOrPromise:
        if stand_in := self.stand_in(mark):
            return stand_in_name(stand_in, mark, self.named_opponent)
        player = self.player(mark)
        return str(self.tags.get(mark.name) or (player and player.name))

    @property
    def level_name(self) -> StrOrPromise:
        if self.matched:
            return MATCH_ME_NAME
        return self.named_opponent.level_name if self.named_opponent else ""

    def away_since(self, mark: Mark) -> datetime | None:
        return self.x_away_since if mark is Mark.X else self.o_away_since

    def set_away_since(self, mark: Mark, moment: datetime | None) -> None:
        setattr(self, f"{mark}_away_since", moment)

    def has_news(self, mark: Mark) -> bool:
        return self.x_has_news if mark is Mark.X else self.o_has_news

    def set_has_news(self, mark: Mark, *, has_news: bool) -> None:
        setattr(self, f"{mark}_has_news", has_news)

    # Scores

    def points(self, mark: Mark) -> float:
        return {mark.value: 1, Result.DRAW.value: 0.5}.get(self.result, 0)

    @property
    def solo_rise(self) -> int:
        """What it added to a settled solo rating. A fall is never shown."""
        return max(0, self.solo_change or 0) if self.matched and self.solo_rating else 0

    def rating_change(self, mark: Mark) -> int | None:
        return self.x_rating_change if mark is Mark.X else self.o_rating_change

    def rating_label(self, mark: Mark) -> str | None:
        """The rating that a side brought to a rated game, with `?` if it was provisional."""
        rating, provisional = (
            getattr(self, f"{mark}_{part}") for part in ("rating", "provisional")
        )
        return None if rating is None else f"{rating}{'?' * provisional}"

    def series_score(self, mark: Mark) -> float:
        """The running score of a string of rematches, this game included."""
        before = self.x_series_score if mark is Mark.X else self.o_series_score
        return before + self.points(mark)


@lru_cache(maxsize=4096)
def _replay(variant: str, start: str, moves: str) -> Position:
    # Through the cache, a game in progress costs one move and not all of them.
    earlier, _space, last = moves.rpartition(" ")
    if last:
        return _replay(variant, start, earlier).play(last)
    return first_position(start, variant)
