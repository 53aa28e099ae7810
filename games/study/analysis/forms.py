from typing import NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.engine import Move, Position, RulesError, Variant
from games.engine.records import Record, read_position
from games.models.game_choices import VARIANT_NAMES
from games.play.forms import GameIdField, OpponentField

LONGEST_FEN = 200


class Variation(NamedTuple):
    record: Record
    position: Position  # where its moves lead


class VariationForm(forms.Form):
    """A start and some moves, as the analysis board's address holds them."""

    variant = forms.ChoiceField(choices=VARIANT_NAMES, required=False)
    fen = forms.CharField(required=False, max_length=LONGEST_FEN)
    moves = forms.CharField(required=False, max_length=400)

    def variation(self) -> Variation:
        """The moves and where they lead. Raises RefusalError with what is wrong."""
        if not self.is_valid():
            message = _("That position cannot be shown: its %(parameter)s cannot be read.")
            raise RefusalError(Refusal.BAD_POSITION, message, parameter=next(iter(self.errors)))
        variant = Variant(self.cleaned_data["variant"] or Variant.STANDARD)
        fen, played = self.cleaned_data["fen"], self.cleaned_data["moves"].replace(",", " ").split()
        try:
            position = start = read_position(fen, variant) if fen else Position(variant)
        except RulesError as error:
            message = _("That position cannot be shown: %(cause)s.")
            raise RefusalError(Refusal.BAD_POSITION, message, cause=error.cause) from None
        for ply, move in enumerate(played, start=1):
            try:
                position = position.play(move)
            except RulesError as error:
                message = _("That position cannot be shown: at move %(number)d, %(cause)s.")
                number = start.move_number(ply)
                raise RefusalError(
                    Refusal.BAD_POSITION, message, number=number, cause=error.cause
                ) from None
        return Variation(Record(start, tuple(map(Move.parse, played))), position)


class ScoresForm(VariationForm):
    longer = forms.BooleanField(required=False)


class PlayOnForm(VariationForm):
    level = OpponentField()
    computer_first = forms.BooleanField(required=False)
    game_id = GameIdField()


def in_progress(position: Position) -> Position:
    if position.outcome:
        raise RefusalError(
            Refusal.GAME_OVER, _("The game is over in this position. Step back a move.")
        )
    return position
