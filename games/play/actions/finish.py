"""The ways a game ends. All of them pass through `finish`."""

from datetime import datetime

from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.engine import Mark
from games.models import Ending, Game, Mode, Result
from games.play import timing
from games.play.actions.change import game_action
from games.play.actions.checks import require_in_progress, seat_of
from games.play.actions.news import leave_news
from games.play.pace import PACES
from games.players.actions.players import lock_players
from games.results.actions import (
    settle_beaten_opponent,
    settle_best_score,
    settle_ladder_ratings,
    settle_ratings,
    settle_solo_rating,
)


def finish(game: Game, now: datetime, result: str, reason: str) -> None:
    """End a game, from inside a game action. An empty result means that it counts for nothing."""
    timing.end_turn(game, now)
    game.result, game.reason, game.finished_at = result, reason, now
    game.offer = game.offer_by = game.position_key = ""
    game.set_opening_key()
    leave_news(game)
    if not game.is_ladder:
        settle_ratings(game, now)
        settle_best_score(game)
        settle_beaten_opponent(game)
        settle_solo_rating(game)
    elif result:
        settle_ladder_ratings(game, now)
    if game.event:
        lock_players(*game.player_ids)  # for its scoring, and before the game's row, as all do


def finish_if_decided(game: Game, now: datetime) -> None:
    if outcome := game.position.outcome:
        finish(game, now, outcome.result, outcome.reason)


@game_action
def resign(game: Game, now: datetime, player_id: int | None, side: Mark | None = None) -> None:
    """Give up. An online game that is not under way is aborted instead.

    On one device the side to move resigns, and `side` is the one that the players saw.
    """
    seat = seat_of(game, player_id)
    require_in_progress(game, now)
    if side and side is not seat:
        raise RefusalError(Refusal.STALE, _("The game has moved on since you asked to resign."))
    if game.mode == Mode.ONLINE and not game.is_under_way:
        game.aborted_by = seat
        finish(game, now, "", Ending.ABORTED)
    else:
        finish(game, now, seat.other, Ending.RESIGNATION)


@game_action
def abort(game: Game, now: datetime, player_id: int | None) -> None:
    """Leave with no result: before the game is under way, or in place of claiming it."""
    side = seat_of(game, player_id)
    require_in_progress(game, now)
    if game.mode != Mode.ONLINE:
        raise RefusalError(Refusal.NOT_ALLOWED, _("Only an online game can be aborted."))
    if game.is_under_way and not _grounds_for_claim(game, now, side):
        raise RefusalError(Refusal.STALE, _("The game is under way, so it was not aborted."))
    game.aborted_by = side
    finish(game, now, "", Ending.ABORTED)


@game_action
def claim(game: Game, now: datetime, player_id: int | None, *, draw: bool) -> None:
    """End the game of an opponent who has left or stopped moving, as a win or a draw."""
    side = seat_of(game, player_id)
    require_in_progress(game, now)
    if grounds := _grounds_for_claim(game, now, side):
        finish(game, now, *((Result.DRAW, Ending.ABANDONMENT) if draw else (side, grounds)))
    elif not PACES[game.pace].claim_after:
        raise RefusalError(
            Refusal.NOT_ALLOWED,
            _("This game cannot be claimed. It ends if a move is not made in time."),
        )
    elif game.turn is side and game.away_since(side.other):
        raise RefusalError(Refusal.TOO_EARLY, _("Nobody can claim a game on their own turn."))
    else:
        raise RefusalError(Refusal.TOO_EARLY, _("Your opponent has not been away long enough."))


@game_action
def enforce_deadline(game: Game, now: datetime, version: int | None = None) -> None:
    """Act on an overdue game, unless it has changed since `version` and may be owed time."""
    if version not in (None, game.version):
        return
    if game.mode != Mode.ONLINE or game.is_computers_turn:
        return
    if not game.deadline or now < game.deadline:
        return
    if timing.is_out_of_time(game, now):
        ending = (game.turn.other, Ending.TIME) if game.is_under_way else ("", Ending.ABORTED)
        finish(game, now, *ending)
    elif timing.reminder_due_at(game):
        game.reminded = True
    else:
        finish(game, now, "", Ending.ABANDONMENT)


def _grounds_for_claim(game: Game, now: datetime, side: Mark) -> Ending | None:
    if game.turn is side:
        return None
    moments = {
        Ending.ABANDONMENT: timing.claimable_at(game, side.other, now),
        Ending.TIME: timing.stalled_at(game),
    }
    return next((ending for ending, at in moments.items() if at and now >= at), None)
