"""A game's clock and its deadlines, worked out from its row."""

from datetime import datetime, timedelta

from games.engine import Mark
from games.models import Game
from games.play.clock import Clock, TimeControl, ms_between
from games.play.pace import PACES, pace_of

#: How long a computer's turn may go unanswered before any process takes it over.
COMPUTER_TURN_LEASE = timedelta(seconds=5)


def clock_of(game: Game) -> Clock:
    pace = pace_of(game)
    ticking = pace and game.time_control and (game.is_under_way or pace.renews_clock)
    return Clock(game.x_ms, game.o_ms, game.turn if ticking else None, game.turn_started_at)


def pass_turn(
    game: Game, now: datetime, *, by_moving: bool = False, think_ms: int | None = None
) -> None:
    """End one turn and begin the next. Call it before the moves change."""
    end_turn(game, now, by_moving=by_moving, think_ms=think_ms)
    if PACES[game.pace].renews_clock:
        game.x_ms = game.o_ms = TimeControl.parse(game.time_control).initial_ms
        game.reminded = False


def end_turn(
    game: Game, now: datetime, *, by_moving: bool = False, think_ms: int | None = None
) -> None:
    """Charge the mover's clock."""
    earned = by_moving and game.time_control
    increment_ms = TimeControl.parse(game.time_control).increment_ms if earned else 0
    clock = clock_of(game).charged(now, increment_ms=increment_ms, think_ms=think_ms)
    game.x_ms, game.o_ms = clock.x_ms, clock.o_ms
    # After an outage, the other side may still be reconnecting.
    game.turn_started_at = max(now, game.given_back_until or now)
    game.given_back_ms = ms_between(now, game.turn_started_at)
    if not game.given_back_ms:
        game.outage_ms = 0


def move_due_at(game: Game) -> datetime | None:
    """When it is too late for the next move of an online game. Never, for the computer's."""
    if game.is_computers_turn or not (pace := pace_of(game)):
        return None
    if game.is_under_way or pace.renews_clock:
        return clock_of(game).flag_falls_at
    return game.waits_until or game.turn_started_at + timedelta(seconds=game.first_move_seconds)


def reminder_due_at(game: Game) -> datetime | None:
    pace = pace_of(game)
    if not (pace and pace.reminds_with) or game.reminded:
        return None
    whole = timedelta(milliseconds=TimeControl.parse(game.time_control).initial_ms)
    return game.turn_started_at + whole * (1 - pace.reminds_with)


def is_out_of_time(game: Game, now: datetime) -> bool:
    due_at = move_due_at(game)
    return due_at is not None and now >= due_at


def claimable_at(game: Game, absent: Mark, now: datetime) -> datetime | None:
    """The earliest that an absence can cost the game. Only time on one's own turn counts.

    Otherwise a player could stall until the other gave up waiting, and then claim.
    None if the absent side's clock would run out first.
    """
    since = game.away_since(absent)
    if not (since and game.is_under_way and (pace := pace_of(game)) and pace.claim_after):
        return None
    turn_starts_at = game.turn_started_at if game.turn is absent else now
    at = max(since, turn_starts_at) + pace.claim_after
    flag_falls_at = Clock(game.x_ms, game.o_ms, absent, turn_starts_at).flag_falls_at
    return None if game.time_control and flag_falls_at and flag_falls_at <= at else at


def stalled_at(game: Game) -> datetime | None:
    """When the side to move has taken so long that a game with no clock can be claimed."""
    pace = pace_of(game)
    if pace and pace.stall_after and game.is_under_way and not game.time_control:
        return game.turn_started_at + pace.stall_after
    return None


def next_deadline(game: Game) -> datetime | None:
    if game.is_computers_turn:
        return game.turn_started_at + COMPUTER_TURN_LEASE
    deadlines, pace = [move_due_at(game), reminder_due_at(game)], pace_of(game)
    if (
        pace
        and pace.close_after
        and game.x_away_since
        and game.o_away_since
        and not game.waits_until
    ):
        deadlines.append(max(game.x_away_since, game.o_away_since) + pace.close_after)
    return min(filter(None, deadlines), default=None)
