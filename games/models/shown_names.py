"""Names as people read them: a bot's with its label, and what stands in for a seat's."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.base.translation import fill
from games.engine import Mark
from games.models.creatures import Creature
from games.models.game_choices import StandIn


def labelled(name: StrOrPromise, *, is_bot: bool) -> StrOrPromise:
    # Translators: A bot is a program that plays here, under a name of its own.
    return fill(_("%(name)s (bot)"), name=name) if is_bot else name


def stand_in_name(stand_in: StandIn, side: Mark, opponent: Creature | None) -> StrOrPromise:
    match stand_in:
        case StandIn.COMPUTER:
            return opponent.seat_name if opponent else _("Computer, Match me")
        case StandIn.SIDE:
            return fill(_("Player %(side)s"), side=side.name)
        case StandIn.ANONYMOUS:
            return _("Anonymous")
