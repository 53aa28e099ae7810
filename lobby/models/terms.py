"""The kind of game that a player asks for."""

from datetime import datetime
from typing import Literal, Self

import msgspec
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import Mark, Variant
from games.models import Game
from games.models.game import name_of_clock
from games.models.game_choices import VARIANT_NAMES
from games.play.actions.start import RANDOM_SIDE, pick_side, start_online_game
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
_LIVE_CLOCKS = {
    "3+2": _("3 minutes each, plus 2 seconds a move"),
    "5+3": _("5 minutes each, plus 3 seconds a move"),
    "10+5": _("10 minutes each, plus 5 seconds a move"),
}
#: What a game's description says of its side and rules. It leaves the usual ones unsaid.
PHRASES: dict[str, StrOrPromise] = {
    "x": _("you play X"),
    "o": _("you play O"),
    Variant.MOST_BOARDS.value: VARIANT_NAMES[Variant.MOST_BOARDS],
}
_OTHER_SIDE: dict[Side, Side] = {"x": "o", "o": "x", "random": "random"}


def clock_in_words(clock: str) -> StrOrPromise:
    return _LIVE_CLOCKS.get(clock) or name_of_clock(clock) or CLOCK_NAMES[""]


def describe_game(
    clock: str, variant: str, side: str = RANDOM_SIDE, *, rated: bool = False
) -> StrOrPromise:
    """What matters most comes first, since a card beside a game may cut it short."""
    parts = [rated and _("Rated"), PHRASES.get(variant), clock_in_words(clock), PHRASES.get(side)]
    said = [part for part in parts if part]
    return format_lazy(" · ".join("{}" for _part in said), *said)


class Terms(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A game's terms. `side` is the side of the player who holds them."""

    variant: Variant = Variant.STANDARD
    side: Side = "random"
    clock: TimeControl = "5+3"
    rated: bool = False

    def __str__(self) -> str:
        return str(describe_game(self.clock, self.variant, self.side, rated=self.rated))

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
