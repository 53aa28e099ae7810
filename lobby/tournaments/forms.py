from datetime import UTC, datetime, timedelta

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.base.refusals import RefusalError
from games.models.game_choices import VARIANT_NAMES
from games.players.names import require_allowed_name, tidy_name
from lobby.models import Tournament
from lobby.models.tournament import CLOCKS, FEWEST_MINUTES, LONGEST_TITLE, MOST_MINUTES
from lobby.tournaments.actions.hosting import Settings

FURTHEST_AHEAD = timedelta(days=30)


class SettingsForm(forms.Form):
    name = forms.CharField(label=_("Name"), required=False, strip=False)
    clock = forms.ChoiceField(label=_("Clock"), choices=CLOCKS, widget=forms.RadioSelect)
    variant = forms.ChoiceField(label=_("Rules"), choices=VARIANT_NAMES, widget=forms.RadioSelect)
    minutes = forms.IntegerField(
        label=_("Length in minutes"), min_value=FEWEST_MINUTES, max_value=MOST_MINUTES
    )
    access = forms.ChoiceField(
        label=_("Who can join"),
        choices={
            "private": pgettext_lazy("tournament", "Private"),
            "public": pgettext_lazy("tournament", "Public"),
        },
        widget=forms.RadioSelect,
    )
    #: With its offset, which the page adds to what the host chose in their own time.
    starts_at = forms.DateTimeField(label=_("Start by itself at"), required=False)

    @staticmethod
    def initial_of(tournament: Tournament) -> dict[str, object]:
        return {
            **{name: getattr(tournament, name) for name in ("name", "clock", "variant", "minutes")},
            "access": "public" if tournament.public else "private",
            "starts_at": tournament.starts_at and tournament.starts_at.isoformat(),
        }

    def clean_name(self) -> str:
        try:
            name = tidy_name(self.cleaned_data["name"], 0, LONGEST_TITLE)
            require_allowed_name(name)
        except RefusalError as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return name

    def clean_starts_at(self) -> datetime | None:
        moment: datetime | None = self.cleaned_data["starts_at"]
        if moment and not timedelta() < moment - timezone.now() <= FURTHEST_AHEAD:
            raise forms.ValidationError(_("Choose a time in the next 30 days, or leave it empty."))
        return moment and moment.astimezone(UTC)  # PostgreSQL takes no offset of 16 hours or more

    def settings(self) -> Settings:
        chosen = dict(self.cleaned_data)
        return Settings(public=chosen.pop("access") == "public", **chosen)
