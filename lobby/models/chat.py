from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import pgettext_lazy

from games.models import Game, Player
from games.models.player import LONGEST_NAME
from lobby.codes import CARD_LENGTH, CODE_LENGTH, new_code, spell_code
from lobby.models.place import Place

LONGEST_CLASS_NAME = 40


class ChatMode(models.TextChoices):
    """What a room's chat allows, from the most open."""

    FREE = "free", pgettext_lazy("a room's chat", "Free")
    PRESETS = "presets", pgettext_lazy("a room's chat", "Set phrases")
    OFF = "off", pgettext_lazy("a room's chat", "Off")


class RoomQuerySet(models.QuerySet["Room"]):
    def classes(self) -> "RoomQuerySet":
        return self.exclude(name="")


class Room(models.Model):
    """A group of friends, which lasts for as long as it has a member.

    One with a name is a class. That is always closed, and its host stays until it is deleted.
    """

    code = models.CharField(primary_key=True, max_length=CODE_LENGTH, default=new_code)
    created_at = models.DateTimeField()
    # A host hands the room on before they are deleted, and the database insists on it.
    host = models.ForeignKey(Player, models.DO_NOTHING, related_name="rooms_hosted")
    locked = models.BooleanField(default=False, db_default=False, help_text="Nobody can join")
    closed = models.BooleanField(
        default=False, db_default=False, help_text="Its members meet only each other"
    )
    handed_over = models.BooleanField(
        default=False, db_default=False, help_text="Its host is not the one who hid it"
    )
    chat = models.CharField(
        max_length=7, choices=ChatMode, default=ChatMode.FREE, db_default=ChatMode.FREE
    )
    filtered = models.BooleanField(default=True, db_default=True, help_text="Of rude words")

    name = models.CharField(max_length=LONGEST_CLASS_NAME, blank=True, default="", db_default="")
    archived = models.BooleanField(
        default=False, db_default=False, help_text="A class whose cards no longer sign in"
    )
    task = models.CharField(
        max_length=60, blank=True, default="", db_default="", help_text="A class's: a Task's key"
    )
    task_set_at = models.DateTimeField(null=True, blank=True)

    objects = RoomQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(name="") | Q(closed=True), name="class_is_closed")
        ]

    def __str__(self) -> str:
        return spell_code(self.code)

    def get_absolute_url(self) -> str:
        return reverse("room", args=[str(self)])

    @property
    def is_class(self) -> bool:
        return bool(self.name)

    def member_ids(self) -> list[int]:
        return list(self.memberships.values_list("player", flat=True))


class MembershipQuerySet(models.QuerySet["Membership"]):
    def beside(self, *player_ids: int) -> "MembershipQuerySet":
        """Every membership of the rooms that these players are in, their own included."""
        return self.filter(
            room__in=Membership.objects.filter(player__among=player_ids).values("room")
        )

    def shared_by(self, one: int, other: int) -> "MembershipQuerySet":
        return self.beside(one).filter(player=other)

    def in_classes(self) -> "MembershipQuerySet":
        return self.exclude(room__name="")

    def with_cards(self) -> "MembershipQuerySet":
        """Those of pupils."""
        return self.filter(card__isnull=False)


class Membership(Place):
    room = models.ForeignKey(Room, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    card = models.CharField(
        max_length=CARD_LENGTH,
        null=True,
        blank=True,
        unique=True,
        editable=False,
        help_text="The code that signs a pupil in",
    )
    stepped_out = models.BooleanField(
        default=False, db_default=False, help_text="Of a class, which is not their circle meanwhile"
    )

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="member_once")]

    def __str__(self) -> str:
        return f"{self.player} in {self.room}"


class Removal(models.Model):
    """The record that keeps someone whom the host has removed from coming back."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="removals", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="removals")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="removed_once")]

    def __str__(self) -> str:
        return f"{self.player} out of {self.room}"


class ChatLine(models.Model):
    """One message, in a room or between the players of a game."""

    room = models.ForeignKey(Room, models.CASCADE, null=True, blank=True, related_name="lines")
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="lines")
    author = models.ForeignKey(Player, models.CASCADE, related_name="lines")
    sent_as = models.CharField(max_length=LONGEST_NAME, blank=True, help_text="The name, then")
    text = models.TextField()
    sent_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(room=None, game__isnull=False) | Q(room__isnull=False, game=None),
                name="line_is_in_one_chat",
            )
        ]

    def __str__(self) -> str:
        return f"{self.author}: {self.text}"

    @property
    def chat(self) -> str:
        """The room's code or the game's id. They differ in length, so they never clash."""
        return str(self.room_id or self.game_id)
