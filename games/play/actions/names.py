"""The names that two players on one device give themselves. A game keeps them in its `tags`."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.engine import Mark
from games.models import Game, Mode
from games.play.actions.change import game_action
from games.play.actions.checks import seat_of
from games.players.names import clean_name


@game_action
def name_players(
    game: Game, now: datetime, player_id: int | None, names: Mapping[Mark, str]
) -> None:
    """Replace both names, during the game or after it. A blank one leaves its side unnamed."""
    seat_of(game, player_id)
    if game.mode != Mode.SAME_DEVICE:
        raise RefusalError(Refusal.NOT_ALLOWED, _("Only two players on one device can add names."))
    game.tags = {side.name: _clean(side, text) for side, text in names.items() if text.strip()}


def allowed_names(names: Mapping[Mark, str]) -> dict[str, str]:
    """The tags of an uploaded game, which must arrive even if a name is refused."""
    tags = {}
    for side, text in names.items():
        with suppress(RefusalError):
            tags[side.name] = clean_name(text)
    return tags


def _clean(side: Mark, text: str) -> str:
    try:
        return clean_name(text)
    except RefusalError as error:
        message = _("Player %(side)s: %(problem)s")
        raise RefusalError(error.kind, message, side=side.name, problem=error.message) from None
