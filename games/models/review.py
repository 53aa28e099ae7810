from django.db import models
from django.db.models import Q

from games.models.game import Game


class Review(models.Model):
    """The computer's review of a finished game, as far as it has got."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    reviewer_version = models.CharField(max_length=16)
    moves = models.JSONField(default=list, blank=True, help_text="MoveReviews of the last moves")
    done = models.PositiveSmallIntegerField(
        default=0, db_default=0, help_text="How many, so that the queue need not read them"
    )
    missed_wins = models.JSONField(default=list, blank=True, help_text="Each [ply, side, length]")
    digest = models.JSONField(null=True, blank=True, help_text="For insights, once it is finished")
    claim = models.UUIDField(null=True, blank=True, help_text="Names the run that may write")
    process = models.UUIDField(null=True, blank=True, help_text="Holds the claim while it lives")
    requested_at = models.DateTimeField(null=True, blank=True, help_text="Set while it is queued")
    awaited_until = models.DateTimeField(
        null=True, blank=True, help_text="Its pages renew this. Then it is in the background"
    )
    asker = models.CharField(
        max_length=16, blank=True, db_default="", help_text="A digest, while it is queued"
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["requested_at"],
                condition=Q(requested_at__isnull=False),
                name="queued_reviews",
            )
        ]

    def __str__(self) -> str:
        return f"Review of {self.game_id}"
