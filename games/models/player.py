from collections.abc import Iterable
from datetime import date, datetime, timedelta
from math import ceil
from typing import Any, TypedDict

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from django_stubs_ext import StrOrPromise

from games.base.lookalikes import skeleton
from games.base.refusals import Refusal, RefusalError
from games.base.text import name_key
from games.base.translation import fill
from games.models.shown_names import labelled

SHORTEST_NAME, LONGEST_NAME = 2, 20
LONGEST_REASON = 200
ANONYMOUS = _("Anonymous")
#: Where a session keeps its guest's id.
GUEST_KEY = "guest"
#: Where a session keeps a `CardSession`.
CARD_KEY = "card"
#: Accounts and bots, whose names nobody else may take.
_HOLDS_NAME = Q(user__isnull=False) | Q(owner__isnull=False)
_WITHIN_MINUTES = ngettext_lazy(
    "That ends within %(count)s minute.", "That ends within %(count)s minutes.", "count"
)
_WITHIN_HOURS = ngettext_lazy(
    "That ends within %(count)s hour.", "That ends within %(count)s hours.", "count"
)
_WITHIN_DAYS = ngettext_lazy(
    "That ends within %(count)s day.", "That ends within %(count)s days.", "count"
)


class CardSession(TypedDict):
    """A pupil's sign-in with their card."""

    player: int
    #: The pupil's `sign_outs` at the time.
    sign_outs: int
    #: When it ends by itself, in seconds since 1970.
    until: float
    #: The session of the guest who had the browser, to be given back.
    set_aside: dict[str, Any]


def today() -> date:
    return timezone.localdate()


class PlayerQuerySet(models.QuerySet["Player"]):
    def guests(self) -> "PlayerQuerySet":
        return self.filter(user=None, owner=None, merged_into=None, is_pupil=False)

    def accounts(self) -> "PlayerQuerySet":
        return self.filter(user__isnull=False)

    def people(self) -> "PlayerQuerySet":
        return self.filter(owner=None)

    def bots(self) -> "PlayerQuerySet":
        return self.filter(owner__isnull=False)

    def pupils_of(self, teachers: Iterable["Player"]) -> "PlayerQuerySet":
        """They are deleted with their teacher."""
        return self.filter(is_pupil=True, memberships__room__host__in=teachers)

    def named_like(self, name: str) -> "PlayerQuerySet":
        return self.filter(Q(name_skeleton=skeleton(name)) | Q(name_key=name_key(name)))

    def accounts_named_like(self, name: str) -> "PlayerQuerySet":
        """A bot's account counts too."""
        # Each half repeats the condition, or SQLite passes over their partial indexes.
        accounts = self.filter(_HOLDS_NAME)
        by_skeleton = accounts.filter(name_skeleton=skeleton(name)).values("pk")
        by_key = accounts.filter(name_key=name_key(name)).values("pk")
        return self.filter(pk__in=by_skeleton.union(by_key))


class Player(models.Model):
    """Someone who plays here: a guest, the holder of an account, their bot, or a pupil."""

    class ChallengesFrom(models.TextChoices):
        ANYONE = "anyone", _("Anyone")
        ROOM_MATES = "room-mates", _("Friends and room-mates")
        NOBODY = "nobody", _("Nobody")

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="player"
    )
    merged_into = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, related_name="former_guests"
    )
    owner = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        blank=True,
        editable=False,
        related_name="bots",
        db_index=False,
        help_text="The account that answers for a bot",
    )
    token_hash = models.CharField(
        max_length=64,
        blank=True,
        default="",
        db_default="",
        editable=False,
        help_text="Of a bot's token. Empty once that is revoked.",
    )
    is_pupil = models.BooleanField(
        default=False,
        db_default=False,
        editable=False,
        help_text="They belong to a class, and sign in with its card",
    )
    sign_outs = models.PositiveIntegerField(
        default=0, db_default=0, editable=False, help_text="Raising it ends a pupil's sessions"
    )
    name = models.CharField(max_length=LONGEST_NAME)
    name_key = models.TextField(editable=False)
    name_skeleton = models.TextField(editable=False)
    namesake_number = models.PositiveIntegerField(
        default=0,
        editable=False,
        help_text="Lets older look-alike accounts keep their names",
    )
    challenges_from = models.CharField(
        max_length=10, choices=ChallengesFrom, default=ChallengesFrom.ANYONE
    )
    plays_by_days = models.BooleanField(
        default=False,
        db_default=False,
        editable=False,
        help_text="Spares all others a query on every page",
    )
    wants_report_alerts = models.BooleanField(
        default=False,
        db_default=False,
        editable=False,
        help_text="Counts only while they may see reports",
    )
    shows_games = models.BooleanField(
        default=False, db_default=False, help_text="Their page lists their online games"
    )
    shows_achievements = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Their page has their solo rating, opponents beaten and longest streak",
    )
    language = models.CharField(
        max_length=15, blank=True, default="", db_default="", help_text="Empty follows the browser"
    )
    banned = models.BooleanField(default=False)
    banned_until = models.DateTimeField(null=True, blank=True, help_text="Empty for good")
    ban_reason = models.CharField(max_length=LONGEST_REASON, blank=True, default="", db_default="")
    muted = models.BooleanField(default=False, db_default=False, help_text="They cannot chat")
    muted_until = models.DateTimeField(null=True, blank=True, help_text="Empty for good")
    mute_reason = models.CharField(max_length=LONGEST_REASON, blank=True, default="", db_default="")
    created_at = models.DateTimeField(default=timezone.now)
    arrival_key = models.CharField(
        max_length=64,
        null=True,
        blank=True,
        unique=True,
        editable=False,
        help_text="Finds a new guest until their session's cookie has come back",
    )
    last_visit = models.DateField(default=today)
    sought_game_at = models.DateTimeField(
        null=True, blank=True, help_text="When they last made, got or took a challenge"
    )

    objects = PlayerQuerySet.as_manager()

    class Meta:
        indexes = [
            *(
                models.Index(fields=[end], condition=Q(**{f"{end}__isnull": False}), name=end)
                for end in ("banned_until", "muted_until")
            ),
            models.Index(fields=["merged_into", "created_at"], name="players_made"),
            models.Index(fields=["owner"], condition=Q(owner__isnull=False), name="bots"),
            models.Index(fields=["token_hash"], condition=Q(owner__isnull=False), name="tokens"),
            models.Index(
                fields=["id"], condition=Q(wants_report_alerts=True), name="wants_report_alerts"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["name_key"], condition=_HOLDS_NAME, name="account_name_is_unique"
            ),
            models.UniqueConstraint(
                fields=["name_skeleton", "namesake_number"],
                condition=_HOLDS_NAME,
                name="account_name_looks_unique",
            ),
        ]

    def __str__(self) -> str:
        return str(self.shown_name)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key, self.name_skeleton = name_key(self.name), skeleton(self.name)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.pk])

    @property
    def shown_name(self) -> StrOrPromise:
        return labelled(self.name, is_bot=self.is_bot)

    @property
    def is_guest(self) -> bool:
        return not (self.has_account or self.is_bot or self.is_pupil)

    @property
    def has_account(self) -> bool:
        return self.user_id is not None

    @property
    def is_bot(self) -> bool:
        return self.owner_id is not None

    def is_signed_in_by(self, card: CardSession, now: datetime) -> bool:
        is_theirs = self.is_pupil and (card["player"], card["sign_outs"]) == (
            self.pk,
            self.sign_outs,
        )
        return is_theirs and now.timestamp() < card["until"]

    def ban_refusal(self) -> RefusalError:
        what = _("A moderator has banned you from playing here.")
        return _sanction_refusal(Refusal.BANNED, what, self.ban_reason, self.banned_until)

    def mute_refusal(self) -> RefusalError:
        what = _("A moderator has stopped you from chatting.")
        return _sanction_refusal(Refusal.MUTED, what, self.mute_reason, self.muted_until)


class BlockQuerySet(models.QuerySet["Block"]):
    def between(self, one: int, other: int) -> "BlockQuerySet":
        """Full blocks in either direction."""
        either = Q(player=one, target=other) | Q(player=other, target=one)
        return self.filter(either, kind=Block.Kind.BLOCK)


class Block(models.Model):
    """A mute hides the target's messages. A block also keeps the two from playing."""

    class Kind(models.TextChoices):
        MUTE = "mute"
        BLOCK = "block"

    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks")
    target = models.ForeignKey(Player, models.CASCADE, related_name="blocked_by")
    kind = models.CharField(max_length=5, choices=Kind)

    objects = BlockQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "target"], name="one_block_a_pair"),
            models.CheckConstraint(condition=~Q(player=F("target")), name="no_block_of_oneself"),
        ]

    def __str__(self) -> str:
        return f"{self.player} has a {self.kind} on {self.target}"


def _sanction_refusal(
    kind: Refusal, what: StrOrPromise, reason: str, until: datetime | None
) -> RefusalError:
    sentences = [what]
    if until:
        sentences.append(_ends_within(until - timezone.now()))
    if reason:
        sentences.append(fill(_("Their reason: “%(reason)s”"), reason=reason))
    return RefusalError(kind, format_lazy(" ".join(["{}"] * len(sentences)), *sentences))


def _ends_within(left: timedelta) -> StrOrPromise:
    """A span needs no time zone. It is rounded up, so it stays true on a page that is left open."""
    minutes, hours, days = (max(1, ceil(left / timedelta(minutes=unit))) for unit in (1, 60, 1440))
    if minutes <= 60:
        return fill(_WITHIN_MINUTES, count=minutes)
    return fill(_WITHIN_HOURS, count=hours) if hours <= 48 else fill(_WITHIN_DAYS, count=days)
