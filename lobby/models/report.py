from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import Player
from games.models.player import LONGEST_NAME
from games.models.shown_names import labelled

LONGEST_NOTE = 500


class Report(models.Model):
    """A complaint for the moderators. It copies its evidence, which the reported could change."""

    class Reason(models.TextChoices):
        MESSAGES = "messages", _("Abusive messages")
        NAME = "name", _("Offensive name")
        PLAY = "play", _("Cheating or stalling")
        OTHER = "other", _("Something else")

    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="reports_made")
    reported = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="reports_against")
    reported_name = models.CharField("name at the time", max_length=LONGEST_NAME)
    about_bot = models.BooleanField(
        default=False, db_default=False, help_text="If that is deleted, its owner is the reported"
    )
    reason = models.CharField(max_length=8, choices=Reason)
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    messages = models.JSONField(default=list, help_text="Each {at, chat, by, name, text}")
    created_at = models.DateTimeField()
    handled = models.BooleanField(default=False)

    class Meta:
        ordering = ["handled", "-created_at"]
        indexes = [models.Index(fields=ordering, name="reports_in_order")]

    def __str__(self) -> str:
        return f"{self.shown_name}: {self.get_reason_display()}"

    @property
    def shown_name(self) -> str:
        return str(labelled(self.reported_name, is_bot=self.about_bot))
