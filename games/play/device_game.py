"""A game as a browser reports it, after playing some or all of it without the server."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Self
from uuid import UUID

import msgspec
from django.utils.translation import gettext_lazy as _
from msgspec import Meta

from games.base.refusals import Refusal, RefusalError
from games.engine import Mark, Move, RulesError, Variant, format_fen
from games.engine.fen import first_position
from games.models.creatures import BETWEEN_LEVELS, CREATURE_BY_CHOICE
from games.models.game_choices import LEVEL_NAMES
from games.play.protocol import GameId, SeatName

#: A device that gives an earlier date than this has a clock that is wrong.
OLDEST = timedelta(days=365)

Line = Annotated[list[str], Meta(max_length=81)]
Milliseconds = Annotated[int, Meta(ge=0, le=10**14)]


class DeviceGame(msgspec.Struct, frozen=True):
    """The body of an upload."""

    key: UUID
    variant: Variant
    moves: Line
    assisted: bool
    resigned: bool
    id: GameId | None = None
    revision: Annotated[int, Meta(ge=1, le=10**9)] | None = None
    start: Annotated[str, Meta(max_length=200)] | None = None
    given_plies: Annotated[int, Meta(ge=0, le=81)] | None = None
    level: Annotated[int, Meta(ge=min(LEVEL_NAMES), le=max(LEVEL_NAMES))] | None = None
    creature: str | None = None
    computer_side: Mark | None = None
    undone: Annotated[list[Line], Meta(max_length=50)] = []
    think_ms: Annotated[list[Milliseconds | None], Meta(max_length=81)] = []
    began_at: Milliseconds | None = None
    moved_at: Milliseconds | None = None
    matched_rating: Annotated[int, Meta(ge=0, le=10_000)] | None = None
    names: dict[Mark, SeatName] | None = None

    def __post_init__(self) -> None:
        if (self.level is None) != (self.computer_side is None):
            raise ValueError("`level` and `computer_side` go together")
        if self.matched_rating is not None and self.level is None:
            raise ValueError("`matched_rating` needs a `level`")
        if self.creature is not None:
            if self.creature not in BETWEEN_LEVELS:
                raise ValueError(f"`creature` must be one of {', '.join(BETWEEN_LEVELS)}")
            below = CREATURE_BY_CHOICE[self.creature].level_reached
            if self.level != below or self.matched_rating is not None:
                raise ValueError(f"that `creature` needs `level` {below}, and no `matched_rating`")
        if self.names is not None and self.level is not None:
            raise ValueError("`names` are for a game with no `level`")

    def replayed(self) -> Self:
        """The same game, spelt as games are stored. Raises RefusalError if it is not legal."""
        try:
            first = first_position(self.start, self.variant)
            first.play(*self.moves)
        except RulesError as error:
            raise RefusalError(
                Refusal.ILLEGAL, _("That is not a legal game: %(cause)s."), cause=error.cause
            ) from None
        moves = [str(Move.parse(move)) for move in self.moves]
        return msgspec.structs.replace(self, moves=moves, start=self.start and format_fen(first))


def clamp_device_time(milliseconds: int | None, *, earliest: datetime, now: datetime) -> datetime:
    """A time from a device's clock, moved to where it could be true."""
    if milliseconds is None:
        return now
    return min(now, max(earliest, datetime.fromtimestamp(milliseconds / 1000, UTC)))
