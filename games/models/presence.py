"""Who is connected. It is in the database so that every server process sees the same."""

from django.db import models

from games.models.game import Game
from games.models.game_choices import VARIANT_NAMES
from games.models.player import Player


class Process(models.Model):
    """A server process. When its heartbeat stops, its connections expire together."""

    id = models.UUIDField(primary_key=True)
    heartbeat_at = models.DateTimeField()
    clock_lead = models.FloatField(
        db_default=0, help_text="Of its machine over the site, in seconds"
    )
    key_digest = models.CharField(max_length=64, help_text="Of its secret key")
    layer_digest = models.CharField(max_length=64, help_text="Of its channel layer's place")

    def __str__(self) -> str:
        return str(self.id)


class ConnectionQuerySet(models.QuerySet["Connection"]):
    def looking(self) -> "ConnectionQuerySet":
        return self.filter(hidden=False, revoked=False)


class Connection(models.Model):
    """A player's open socket. `game` is set if it holds their seat in an online game."""

    process = models.ForeignKey(Process, models.CASCADE, related_name="connections")
    player = models.ForeignKey(Player, models.CASCADE, related_name="connections")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="connections")
    in_lobby = models.BooleanField(default=False, help_text="It can tell them of a new game")
    hidden = models.BooleanField(default=False, db_default=False, help_text="Its tab is")
    only_variant = models.CharField(
        max_length=11,
        choices=VARIANT_NAMES,
        blank=True,
        default="",
        db_default="",
        help_text="Of a bot that cannot play both",
    )
    seeks_ladder = models.BooleanField(default=False, db_default=False, help_text="Its bot does")
    opened_at = models.DateTimeField()
    ends_at = models.DateTimeField(null=True, help_text="A pupil's, when their sign-in runs out")
    revoked = models.BooleanField(default=False, help_text="Its process must close it")

    objects = ConnectionQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.player} on {self.process}"
