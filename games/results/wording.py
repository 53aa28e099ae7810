"""How a game ended, as a sentence."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from games.engine.grid import LINES
from games.models import Ending, Game, Result

_WON_WITH = dict(
    zip(
        LINES,
        [
            _("%(side)s won with the top row"),
            _("%(side)s won with the middle row"),
            _("%(side)s won with the bottom row"),
            _("%(side)s won with the left column"),
            _("%(side)s won with the middle column"),
            _("%(side)s won with the right column"),
            _("%(side)s won with a diagonal"),
            _("%(side)s won with a diagonal"),
        ],
        strict=True,
    )
)
_WON = {
    Ending.COUNT.value: _("%(side)s won on boards"),
    Ending.RESIGNATION.value: _("%(side)s won by resignation"),
    Ending.TIME.value: _("%(side)s won on time"),
    Ending.ABANDONMENT.value: _("%(side)s won by abandonment"),
}
_DRAWN = {
    Ending.NO_LINE.value: _("Drawn with no line left"),
    Ending.COUNT.value: _("Drawn on boards"),
    Ending.AGREEMENT.value: _("Drawn by agreement"),
    Ending.ABANDONMENT.value: _("Drawn by abandonment"),
}


def result_sentence(game: Game) -> str:
    if not game.is_over:
        return _("%(side)s to play") % {"side": game.turn.name}
    if not game.result:
        return str(_("No result"))
    if game.result == Result.DRAW:
        return str(_DRAWN.get(game.reason, pgettext("how a game ended", "Drawn")))
    line = game.position.outcome and game.position.outcome.line
    message = _WON_WITH[line] if line else _WON.get(game.reason, _("%(side)s won"))
    return message % {"side": game.result.upper()}
