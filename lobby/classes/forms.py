from django import forms
from django.utils.translation import gettext_lazy as _

from lobby.models import ChatMode, Room, Tournament
from lobby.tournaments.actions.hosting import Settings
from lobby.tournaments.forms import SettingsForm

#: Kinder to beginners than a tournament's usual one.
FIRST_CLOCK = "5+3"


class TournamentForm(forms.Form):
    """A class's tournament has the class's name, is private and starts at once."""

    clock, variant, minutes = (
        SettingsForm.base_fields[one] for one in ("clock", "variant", "minutes")
    )

    def settings_for(self, room: Room) -> Settings:
        return Settings(name=room.name, public=False, starts_at=None, **self.cleaned_data)


def like_the_last(room: Room) -> Tournament:
    return room.tournaments.order_by("created_at").last() or Tournament(clock=FIRST_CLOCK)


class MemberForm(forms.Form):
    member = forms.IntegerField(min_value=1, max_value=2**63 - 1)


class RulesForm(forms.Form):
    chat = forms.ChoiceField(
        label=_("Chat, in the lobby and in games"),
        choices=ChatMode.choices,
        widget=forms.RadioSelect,
    )
    is_open = forms.BooleanField(required=False)
