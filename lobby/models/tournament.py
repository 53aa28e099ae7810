from datetime import datetime, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from django_stubs_ext import StrOrPromise

from games.base.translation import fill
from games.engine import Variant
from games.models import Game, Player, Result
from games.models.game import unguessable_id
from games.models.game_choices import VARIANT_NAMES
from games.models.player import LONGEST_NAME
from lobby.codes import CODE_LENGTH, new_code, spell_code
from lobby.models.chat import Room
from lobby.models.clocks import TIMED_CLOCKS
from lobby.models.place import Place
from lobby.models.terms import describe_game

CLOCKS = {clock: clock for clock in TIMED_CLOCKS}
LONGEST_TITLE = 40
FEWEST_MINUTES, MOST_MINUTES = 1, 240
POINTS_FOR_A_WIN, POINTS_FOR_A_DRAW = 2, 1
#: No game starts this near the end, since it could not be finished.
LAST_CALL = timedelta(seconds=30)


class Phase(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    OVER = "over"


class Token(models.TextChoices):
    """Why a game was too short to score."""

    DRAW = "draw", _("A draw scores only once each side has made 10 moves.")
    REPEAT = "repeat", _("Between the same two, only the first win in under 10 moves scores.")


class Arena(models.Model):
    """What a tournament and a schedule of them both set."""

    name = models.CharField(max_length=LONGEST_TITLE, blank=True)
    variant = models.CharField(max_length=11, choices=VARIANT_NAMES, default=Variant.STANDARD.value)
    clock = models.CharField(max_length=5, choices=CLOCKS, default="3+2")
    minutes = models.PositiveSmallIntegerField(
        default=30, validators=[MinValueValidator(FEWEST_MINUTES), MaxValueValidator(MOST_MINUTES)]
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name or str(_("Tournament"))

    @property
    def terms(self) -> StrOrPromise:
        terms = ngettext_lazy(
            "%(game)s · lasts %(minutes)d minute", "%(game)s · lasts %(minutes)d minutes", "minutes"
        )
        return fill(terms, game=describe_game(self.clock, self.variant), minutes=self.minutes)


def validate_time_zone(name: str) -> None:
    if name not in available_timezones():
        raise ValidationError("Give a zone's name, such as UTC or Europe/Berlin.")


class Schedule(Arena):
    """The operator's public arena, which comes round every day or every week."""

    weekday = models.PositiveSmallIntegerField(
        choices=WEEKDAYS, null=True, blank=True, help_text="Leave it empty for every day"
    )
    time = models.TimeField(help_text="When it starts, such as 19:00")
    time_zone = models.CharField(max_length=64, default="UTC", validators=[validate_time_zone])

    class Meta:
        verbose_name = "recurring arena"

    def next_start(self, now: datetime) -> datetime:
        zone = ZoneInfo(self.time_zone)
        days = (now.astimezone(zone).date() + timedelta(days=ahead) for ahead in range(8))
        held = (day for day in days if self.weekday in (None, day.weekday()))
        starts = (datetime.combine(day, self.time, zone).astimezone(now.tzinfo) for day in held)
        return next(start for start in starts if start > now)


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def unstarted(self, now: datetime) -> "TournamentQuerySet":
        return self.filter(Q(starts_at=None) | Q(starts_at__gt=now))

    def running(self, now: datetime) -> "TournamentQuerySet":
        return self.filter(starts_at__lte=now, ends_at__gt=now)

    def starting_games(self, now: datetime) -> "TournamentQuerySet":
        """Running, and before the last call."""
        return self.running(now).filter(ends_at__gt=now + LAST_CALL)

    def unfinished(self, now: datetime) -> "TournamentQuerySet":
        return self.filter(Q(ends_at=None) | Q(ends_at__gt=now))

    def open_to(self, player: Player | None) -> "TournamentQuerySet":
        """To anyone outside a class, its tournaments do not exist."""
        joined = player.memberships.values("room") if player else []
        return self.filter(Q(room=None) | Q(room__in=joined))


class Tournament(Arena):
    """An arena. Its phase follows from the time, so no job has to start or end it."""

    id = models.CharField(primary_key=True, max_length=12, default=unguessable_id, editable=False)
    code = models.CharField(max_length=CODE_LENGTH, default=new_code, unique=True, editable=False)
    host = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="tournaments_hosted"
    )
    schedule = models.ForeignKey(
        Schedule, models.SET_NULL, null=True, blank=True, related_name="tournaments"
    )
    room = models.ForeignKey(
        Room,
        models.CASCADE,
        null=True,
        blank=True,
        editable=False,
        related_name="tournaments",
        help_text="The class whose members alone may see it",
    )
    public = models.BooleanField(default=False)
    locked = models.BooleanField(default=False, db_default=False, help_text="Nobody new can join")
    successor = models.OneToOneField(
        "self", models.SET_NULL, null=True, editable=False, related_name="predecessor"
    )
    created_at = models.DateTimeField()
    starts_at = models.DateTimeField(null=True, blank=True, help_text="Empty until it is known")
    ends_at = models.DateTimeField(null=True, blank=True, db_index=True)
    was_stopped = models.BooleanField(default=False, db_default=False, editable=False)
    given_back_until = models.DateTimeField(null=True, editable=False, help_text="Of outages")
    pairer = models.UUIDField(null=True, editable=False, help_text="The run that holds the lease")
    leased_until = models.DateTimeField(null=True, editable=False)

    objects = TournamentQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["created_at"], name="tournaments_made")]
        constraints = [
            models.UniqueConstraint(fields=["schedule", "starts_at"], name="scheduled_once"),
            models.CheckConstraint(
                condition=Q(starts_at=None, ends_at=None)
                | Q(starts_at__isnull=False, ends_at__isnull=False, ends_at__gte=F("starts_at")),
                name="ends_after_it_starts",
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @property
    def spelt_code(self) -> str:
        return spell_code(self.code)

    def phase_at(self, now: datetime) -> Phase:
        if not (self.starts_at and self.ends_at) or now < self.starts_at:
            return Phase.WAITING
        return Phase.RUNNING if now < self.ends_at else Phase.OVER

    def set_start(self, moment: datetime | None) -> None:
        self.starts_at = moment
        self.ends_at = moment + timedelta(minutes=self.minutes) if moment else None


class EntryQuerySet(models.QuerySet["Entry"]):
    def taking_part(self) -> "EntryQuerySet":
        return self.exclude(state__in=[Entry.State.LEFT, Entry.State.REMOVED])

    def readmittable(self) -> "EntryQuerySet":
        """Removed, but neither banned nor gone from the tournament's class."""
        is_inside = Q(tournament__room=None) | Q(player__memberships__room=F("tournament__room"))
        inside = Entry.objects.filter(is_inside, pk=OuterRef("pk"))
        return self.filter(Exists(inside), state=Entry.State.REMOVED, player__banned=False)

    def ranked(self) -> "EntryQuerySet":
        """Ties go to more wins, then to having played, then to whoever got there first."""
        listed = self.exclude(state=Entry.State.REMOVED)
        return listed.order_by("-points", "-wins", "-has_played", "scored_at", "pk")


class Entry(Place):
    """A player's place in a tournament. It changes only while that player is locked."""

    class State(models.TextChoices):
        ACTIVE = "active"
        PAUSED = "paused"
        MISSED = "missed"  # paused for not showing up
        LEFT = "left"
        REMOVED = "removed"

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entries", db_index=False
    )
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="entries")
    name = models.CharField(
        max_length=LONGEST_NAME,
        default="",
        db_default="",
        help_text="In the results. Empty with no player.",
    )
    state = models.CharField(max_length=7, choices=State, default=State.ACTIVE)

    points = models.PositiveSmallIntegerField(default=0)
    wins = models.PositiveSmallIntegerField(default=0)
    draws = models.PositiveSmallIntegerField(default=0)
    losses = models.PositiveSmallIntegerField(default=0)
    scored_at = models.DateTimeField(help_text="When they reached these points")
    has_played = models.BooleanField(default=False, db_default=False, help_text="For a tie")
    last_token = models.CharField(
        max_length=6, choices=Token, blank=True, db_default="", help_text="Of their latest game"
    )

    ready_at = models.DateTimeField(null=True, help_text="For a game. Empty during one.")
    sides = models.SmallIntegerField(default=0, help_text="Scored games as X, less those as O")
    last_opponent = models.BigIntegerField(null=True, help_text="An entry's id")
    priority = models.PositiveSmallIntegerField(default=0, help_text="For having been left over")

    objects = EntryQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="entered_once")
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.tournament}"


class Pairing(models.Model):
    """A tournament's game. It outlasts the game, which goes once both players are deleted."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="pairing")
    x = models.ForeignKey(Entry, models.CASCADE, related_name="pairings_as_x")
    o = models.ForeignKey(Entry, models.CASCADE, related_name="pairings_as_o")
    is_over = models.BooleanField(default=False)
    result = models.CharField(
        max_length=4, choices=Result, blank=True, help_text="Empty unless it counted"
    )
    token = models.CharField(max_length=6, choices=Token, blank=True, db_default="")

    class Meta:
        indexes = [
            models.Index(
                fields=["tournament"], condition=Q(is_over=False), name="pairings_under_way"
            )
        ]

    def __str__(self) -> str:
        return f"{self.x} against {self.o}"
