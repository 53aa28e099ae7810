"""The messages of the game socket. docs/building/game-socket.md describes them."""

from datetime import datetime
from typing import Annotated, Self

import msgspec
from msgspec import Meta

from games.base.translation import in_english
from games.engine import Mark
from games.models import Game, Offer
from games.models.game import ID_PATTERN
from games.play import timing
from games.play.clock import Clock, ms_between
from games.sockets.messages import Message, Refused, Sync

Ply = Annotated[int, Meta(ge=0, le=81)]
GameId = Annotated[str, Meta(pattern=ID_PATTERN)]
OfferNumber = Annotated[int, Meta(ge=1, le=1000)]
#: As typed, or empty for no name.
SeatName = Annotated[str, Meta(max_length=100)]


# From the page


class Move(Message, frozen=True):
    move: Annotated[str, Meta(max_length=8)]
    ply: Ply
    think_ms: Annotated[int, Meta(ge=0, le=10**10)] | None = None


class Undo(Message, frozen=True):
    ply: Ply


class Hint(Message, frozen=True):
    pass


class Visibility(Message, frozen=True):
    hidden: bool


class Resign(Message, frozen=True):
    side: Mark | None = None


class Abort(Message, frozen=True):
    pass


class MakeOffer(Message, frozen=True, tag="offer"):
    kind: Offer
    number: OfferNumber | None = None
    game_id: GameId | None = None


class Accept(Message, frozen=True):
    kind: Offer
    number: OfferNumber | None = None


class Decline(Message, frozen=True):
    number: OfferNumber | None = None


class Claim(Message, frozen=True):
    draw: bool = False


class Names(Message, frozen=True):
    x: SeatName
    o: SeatName


Change = Move | Undo | Resign | Abort | MakeOffer | Accept | Decline | Claim | Names
Request = Sync | Hint | Visibility | Change


# From the server


class Seat(msgspec.Struct, frozen=True):
    name: str
    bot: bool
    stand_in: str | None
    clock_ms: int | None
    away: bool
    claimable_in_ms: int | None
    series_score: float
    rating: str | None
    rating_change: int | None

    @classmethod
    def of(cls, game: Game, side: Mark, clock: Clock, now: datetime) -> Self:
        return cls(
            name=game.recorded_name(side),
            bot=game.is_bot(side),
            stand_in=game.stand_in(side),
            clock_ms=clock.remaining_ms(side, now) if game.time_control else None,
            away=game.away_since(side) is not None,
            claimable_in_ms=_countdown(now, timing.claimable_at(game, side, now)),
            series_score=game.series_score(side),
            rating=game.rating_label(side),
            rating_change=game.rating_change(side),
        )


class Snapshot(Message, frozen=True):
    """The whole of a game, the same for every viewer, so its names are in English.

    Times count from when it was made.
    """

    id: str
    version: int
    mode: str
    variant: str
    start: str | None
    moves: list[str]
    given_plies: int
    x: Seat
    o: Seat
    computer_side: str | None
    level: int | None
    level_name: str | None
    creature: str | None
    matched: bool
    assisted: bool
    replied_on_device: bool
    rated: bool
    ladder: bool
    days_per_move: int | None
    result: str | None
    reason: str | None
    running_clock: Mark | None
    clock_starts_in_ms: int
    abort_in_ms: int | None
    waiting: bool
    stalled_in_ms: int | None
    given_back_ms: int
    outage_ms: int
    offer: str | None
    offer_by: str | None
    offer_number: int
    offer_declined_by: str | None
    rematch: str | None

    @classmethod
    def of(cls, game: Game, now: datetime) -> Self:
        clock = timing.clock_of(game)
        return cls(
            id=game.id,
            version=game.version,
            mode=game.mode,
            variant=game.variant,
            start=game.start or None,
            moves=game.move_list,
            given_plies=game.given_plies,
            x=Seat.of(game, Mark.X, clock, now),
            o=Seat.of(game, Mark.O, clock, now),
            computer_side=game.computer_side or None,
            level=game.level,
            level_name=in_english(game.level_name) or None,
            creature=game.creature or None,
            matched=game.matched,
            assisted=game.assisted,
            replied_on_device=game.replied_on_device,
            rated=game.rated,
            ladder=game.is_ladder,
            days_per_move=game.days_per_move,
            result=game.result or None,
            reason=game.reason or None,
            running_clock=clock.running,
            clock_starts_in_ms=clock.starts_in_ms(now),
            abort_in_ms=None if game.is_under_way else _countdown(now, timing.move_due_at(game)),
            waiting=bool(game.waits_until) and not game.is_over,
            stalled_in_ms=_countdown(now, timing.stalled_at(game)),
            given_back_ms=game.given_back_ms,
            outage_ms=game.outage_ms,
            offer=game.offer or None,
            offer_by=game.offer_by or None,
            offer_number=game.offer_number,
            offer_declined_by=game.offer_declined_by or None,
            rematch=game.rematch_id,
        )


class Welcome(Message, frozen=True):
    seats: list[Mark]
    game: Snapshot


class Suggestion(Message, frozen=True, omit_defaults=True):
    move: str
    ply: int
    helped_another: bool = False


class Named(Message, frozen=True):
    """The answer to `Names`. A page cannot tell from a snapshot, since names are tidied."""


class RefusedInGame(Refused, frozen=True, tag="refused"):
    game: Snapshot | None = None


def _countdown(now: datetime, moment: datetime | None) -> int | None:
    return max(0, ms_between(now, moment)) if moment else None
