"""The kind of game that a player asks for."""

from datetime import datetime
from typing import Literal, Self

import msgspec
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import Mark, Variant
from games.models import Game
from games.models.game import VARIANT_NAMES, name_of_clock
from games.play.actions.start import RANDOM_SIDE, pick_side, start_online_game
from games.play.forms import SIDE_NAMES
from games.play.pace import Pace, pace_for

Side = Literal["x", "o", "random"]
TimeControl = Literal["", "3+2", "5+3", "10+5", "1d", "3d", "7d"]

CLOCK_NAMES: dict[TimeControl, StrOrPromise] = {
    "": _("No clock"),
    "3+2": "3+2",
    "5+3": "5+3",
    "10+5": "10+5",
    "1d": _("1 day"),
    "3d": _("3 days"),
    "7d": _("7 days"),
}
#: Each of the terms as the lobby's form shows it: field, label and choices.
CHOICES = [
    ("clock", _("Clock"), CLOCK_NAMES),
    ("side", _("You play"), SIDE_NAMES),
    ("variant", _("Rules"), VARIANT_NAMES),
]
_SIDES = {"x": _("you play X"), "o": _("you play O"), "random": _("random sides")}
_OTHER_SIDE: dict[Side, Side] = {"x": "o", "o": "x", "random": "random"}


class Terms(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A game's terms. `side` is the side of the player who holds them."""

    variant: Variant = Variant.STANDARD
    side: Side = "random"
    clock: TimeControl = "5+3"
    rated: bool = False

    def __str__(self) -> str:
        clock = name_of_clock(self.clock) or CLOCK_NAMES[""]
        labels = [clock, VARIANT_NAMES[self.variant], _SIDES[self.side]]
        terms = " · ".join(map(str, labels))
        return _("Rated · %(terms)s") % {"terms": terms} if self.rated else terms

    @property
    def pace(self) -> Pace:
        return pace_for(self.clock)

    def for_opponent(self) -> Self:
        return msgspec.structs.replace(self, side=_OTHER_SIDE[self.side])

    def agreed_with(self, theirs: Self) -> Self | None:
        """These terms, narrowed to suit an opponent's too, or None if no game suits both."""
        offered = theirs.for_opponent()
        if RANDOM_SIDE not in (self.side, offered.side) and self.side != offered.side:
            return None
        if msgspec.structs.replace(offered, side=self.side) != self:
            return None
        return offered if self.side == RANDOM_SIDE else self

    def start_game(
        self,
        holder_id: int,
        opponent_id: int,
        now: datetime,
        *,
        by_invitation: bool = False,
    ) -> Game:
        holder_is_x = pick_side(self.side) is Mark.X
        x_id, o_id = (holder_id, opponent_id) if holder_is_x else (opponent_id, holder_id)
        return start_online_game(
            x_id,
            o_id,
            now,
            variant=self.variant.value,
            time_control=self.clock,
            rated=self.rated,
            by_invitation=by_invitation,
        )
