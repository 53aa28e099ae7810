"""What belongs to a host, and so holds in all their rooms and tournaments."""

import secrets
from datetime import datetime

from django.db import models
from django.urls import reverse

from games.models import Player
from games.models.player import LONGEST_NAME


class Alias(models.Model):
    """What a host calls a player, where that is not their own name.

    It outlasts their place, or leaving and joining again would undo it.
    """

    host = models.ForeignKey(Player, models.CASCADE, related_name="member_aliases", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="aliases")
    name = models.CharField(max_length=LONGEST_NAME)
    is_given = models.BooleanField(default=False, help_text="By the host, who alone can change it")
    named_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["host", "player"], name="one_alias_a_host")]

    def __str__(self) -> str:
        return f"{self.player} as {self.name}"


def new_token() -> str:
    return secrets.token_urlsafe(24)


class HostLinkQuerySet(models.QuerySet["HostLink"]):
    def provide(self, host_id: int, now: datetime) -> None:
        """Give a guest one as they become a host, so that no page has to make it."""
        if Player.objects.guests().filter(pk=host_id, host_links=None).exists():
            self.create(host_id=host_id, created_at=now)


class HostLink(models.Model):
    """The private link by which a guest hosts from another browser. An account's opens nothing."""

    token = models.CharField(primary_key=True, max_length=32, default=new_token)
    host = models.ForeignKey(Player, models.CASCADE, related_name="host_links")
    created_at = models.DateTimeField()

    objects = HostLinkQuerySet.as_manager()

    def __str__(self) -> str:
        return f"The private link of {self.host}"

    def get_absolute_url(self) -> str:
        return reverse("take-over", args=[self.token])
