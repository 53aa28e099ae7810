"""The kind of game that a player asks for."""

from datetime import datetime
from typing import Literal, Self

import msgspec
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.base.refusals import Refusal, RefusalError
from games.engine import Mark, Variant
from games.models import Game
from games.models.game_choices import VARIANT_NAMES
from games.play.actions.start import RANDOM_SIDE, pick_side, start_online_game
from games.play.pace import Pace, pace_for
from lobby.models.clocks import CUSTOM_LIMITS, LIVE_CLOCKS, clock_in_words, is_allowed, slower_of

Side = Literal["x", "o", "random"]

#: What a game's description says of its side and rules. It leaves the usual ones unsaid.
PHRASES: dict[str, StrOrPromise] = {
    "x": _("you play X"),
    "o": _("you play O"),
    Variant.MOST_BOARDS.value: VARIANT_NAMES[Variant.MOST_BOARDS],
}
_OTHER_SIDE: dict[Side, Side] = {"x": "o", "o": "x", "random": "random"}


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
    clock: str = "5+3"
    rated: bool = False

    def __post_init__(self) -> None:
        if not is_allowed(self.clock):
            message = _("That clock cannot be used. %(limits)s")
            raise RefusalError(Refusal.BAD_MESSAGE, message, limits=CUSTOM_LIMITS)

    def __str__(self) -> str:
        return str(describe_game(self.clock, self.variant, self.side, rated=self.rated))

    @property
    def pace(self) -> Pace:
        return pace_for(self.clock)

    def for_opponent(self) -> Self:
        return msgspec.structs.replace(self, side=_OTHER_SIDE[self.side])

    def agreed_with(self, theirs: Self) -> Self | None:
        """These terms, narrowed to suit an opponent's too, or None if no game suits both.

        Of two listed live clocks, the slower suits both.
        """
        offered = theirs.for_opponent()
        if RANDOM_SIDE not in (self.side, offered.side) and self.side != offered.side:
            return None
        if (self.variant, self.rated) != (offered.variant, offered.rated):
            return None
        if (clock := self.clock) != offered.clock:
            if not {clock, offered.clock}.issubset(LIVE_CLOCKS):
                return None
            clock = slower_of(clock, offered.clock)
            if self.rated and not clock:  # it could be stalled
                return None
        return msgspec.structs.replace(offered if self.side == RANDOM_SIDE else self, clock=clock)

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
