import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.base.lookalikes import skeleton
from games.base.refusals import Refusal, RefusalError
from games.base.text import name_key
from games.base.translation import fill
from games.models import Mode, PaceName, Player
from games.models.game_choices import VARIANT_NAMES
from games.models.player import LONGEST_NAME, SHORTEST_NAME
from games.play.forms import LEVEL_CHOICES
from games.results.queries.history import Bookmark, OwnResult


class BookmarkField(forms.Field):
    def to_python(self, value: str | None) -> Bookmark | None:
        if not value:
            return None
        moment, _separator, game_id = value.partition("_")
        try:
            if re.fullmatch("[A-Za-z0-9]+", game_id):
                return Bookmark(datetime.fromisoformat(moment).astimezone(UTC), game_id)
        except (ValueError, OverflowError):
            pass
        raise forms.ValidationError(_("That is no place in a history."))


class HistoryFilters(forms.Form):
    mode = forms.ChoiceField(
        label=_("Kind of game"),
        choices=dict(Mode.choices) | {Mode.COMPUTER.value: _("Computer")},
        required=False,
    )
    verdict = forms.ChoiceField(label=_("Result"), choices=OwnResult, required=False)
    variant = forms.ChoiceField(label=_("Rules"), choices=VARIANT_NAMES, required=False)
    before = BookmarkField(required=False)
    after = BookmarkField(required=False)


class GameListFilters(forms.Form):
    all = forms.BooleanField(required=False)
    before = BookmarkField(required=False)
    after = BookmarkField(required=False)


class LeaderboardFilters(forms.Form):
    pace = forms.ChoiceField(label=_("Pace"), choices=PaceName)
    level = forms.TypedChoiceField(label=_("Level"), choices=LEVEL_CHOICES, coerce=int)
    variant = forms.ChoiceField(label=_("Rules"), choices=VARIANT_NAMES)


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        help_text=fill(
            ngettext_lazy(
                "Other players see it. %(shortest)d to %(longest)d character.",
                "Other players see it. %(shortest)d to %(longest)d characters.",
                "longest",
            ),
            shortest=SHORTEST_NAME,
            longest=LONGEST_NAME,
        ),
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )


class DeleteForm(forms.Form):
    name = forms.CharField(widget=forms.TextInput({"autocomplete": "off"}))

    def __init__(self, player: Player, data: QueryDict | None) -> None:
        super().__init__(data)
        self.player = player
        self.fields["name"].label = fill(
            _("To confirm, type your name: %(name)s"), name=player.name
        )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if all(key(name) != key(self.player.name) for key in (name_key, skeleton)):
            raise forms.ValidationError(_("That is not your name, so nothing was deleted."))
        return name


def valid_choices(filters: forms.Form) -> dict[str, Any]:
    if not filters.is_valid():
        raise invalid_parameters(filters.errors)
    return filters.cleaned_data


def invalid_parameters(names: Iterable[str]) -> RefusalError:
    return RefusalError(
        Refusal.BAD_OPTIONS,
        _("This link has no valid %(parameters)s. Is it complete?"),
        parameters=", ".join(f"“{name}”" for name in names),
    )
