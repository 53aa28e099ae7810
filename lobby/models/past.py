"""What has left a chat, kept for a while so that it can still be reported. No player sees it."""

from django.db import models

from games.models import Player
from games.models.player import LONGEST_NAME


class PastLine(models.Model):
    """A message that newer ones pushed out, or whose room has gone."""

    id = models.BigIntegerField(primary_key=True, help_text="The one that it had as a ChatLine")
    chat = models.CharField(max_length=12)
    author = models.ForeignKey(Player, models.CASCADE, related_name="past_lines")
    sent_as = models.CharField(max_length=LONGEST_NAME, blank=True)
    text = models.TextField()
    sent_at = models.DateTimeField()
    removed_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.author}: {self.text}"


class PastMembership(models.Model):
    """A stay in a room, from when the player first joined until they last left."""

    chat = models.CharField(max_length=12)
    player = models.ForeignKey(Player, models.CASCADE, related_name="past_memberships")
    joined_at = models.DateTimeField()
    left_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.player} was in {self.chat}"
