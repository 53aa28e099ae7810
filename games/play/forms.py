from typing import Any

from django import forms
from django.contrib.sessions.backends.base import SessionBase
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from games.engine import MOVES, Mark, Variant
from games.models import Mode
from games.models.creatures import BETWEEN_LEVELS, CREATURES
from games.models.game import ID_PATTERN
from games.models.game_choices import (
    LEVEL_NAMES,
    MARK_NAMES,
    MATCH_ME,
    MATCH_ME_NAME,
    VARIANT_NAMES,
)
from games.play.actions.start import RANDOM_SIDE

SIDE_NAMES = {**MARK_NAMES, RANDOM_SIDE: pgettext_lazy("side", "Random")}
LEVEL_CHOICES = {number: format_lazy("{} {}", number, name) for number, name in LEVEL_NAMES.items()}

#: Each option as it reads in the line that stands for the folded form.
_SUMMARIES: dict[str, StrOrPromise] = {
    **{str(creature.choice): creature.level_name or creature.name for creature in CREATURES},
    MATCH_ME: MATCH_ME_NAME,
    Mark.X: _("you are X"),
    Mark.O: _("you are O"),
    RANDOM_SIDE: _("random side"),
    Variant.STANDARD: "",  # they go without saying
    Variant.MOST_BOARDS: _("most boards wins"),
}
_OPTIONS_KEY = "options"
_REMEMBERED = ("level", "side", "variant")
_PROBLEMS = {
    "mode": _("Choose a valid mode for the game."),
    "level": _("Choose a valid level for the game."),
    "side": _("Choose a valid side for the game."),
    "variant": _("Choose a valid variant for the game."),
    "move": _("Choose a valid first move for the game."),
    "game_id": _("This page is out of date. Reload it to carry on."),
}


class SummarisedRadioSelect(forms.RadioSelect):
    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["summary"] = _SUMMARIES[str(value)]
        # The seven between the levels are chosen on the page of opponents.
        option["attrs"]["hidden"] = value in BETWEEN_LEVELS and not option["selected"]
        return option


class OpponentField(forms.TypedChoiceField):
    """One of the twelve opponents, or Match me."""

    def __init__(self, **options: Any) -> None:
        named = [
            (one.choice, LEVEL_CHOICES[one.level] if one.level else one.name) for one in CREATURES
        ]
        super().__init__(
            choices=[*named, (MATCH_ME, MATCH_ME_NAME)],
            coerce=lambda choice: int(choice) if choice.isdigit() else choice,
            **options,
        )


class GameIdField(forms.RegexField):
    """What the browser calls the game, so that a repeated or late request starts no second one."""

    def __init__(self) -> None:
        super().__init__(ID_PATTERN, required=False)


class StartForm(forms.Form):
    """The options of a game against the computer or on one device."""

    mode = forms.ChoiceField(
        choices=[(m.value, m.label) for m in (Mode.COMPUTER, Mode.SAME_DEVICE)]
    )
    level = OpponentField(label=_("Level"), initial=1, widget=SummarisedRadioSelect)
    side = forms.ChoiceField(
        label=_("You play"), choices=SIDE_NAMES, initial=Mark.X.value, widget=SummarisedRadioSelect
    )
    variant = forms.ChoiceField(
        label=_("Rules"),
        choices=VARIANT_NAMES,
        initial=Variant.STANDARD.value,
        widget=SummarisedRadioSelect,
    )
    #: The cell that was tapped to start a game against the computer.
    move = forms.ChoiceField(choices=[(str(move), str(move)) for move in MOVES], required=False)
    game_id = GameIdField()

    @classmethod
    def as_last_used(cls, session: SessionBase) -> "StartForm":
        return cls(initial=session.get(_OPTIONS_KEY))

    def first_problem(self) -> StrOrPromise:
        return _PROBLEMS[next(iter(self.errors))]

    def remember(self, session: SessionBase) -> None:
        session[_OPTIONS_KEY] = {name: self.cleaned_data[name] for name in _REMEMBERED}
