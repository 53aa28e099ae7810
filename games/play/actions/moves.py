from collections.abc import Iterable
from datetime import datetime

from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.engine import IllegalMoveError, Mark, Move, NotationError, Position
from games.models import Game, Mode, Offer, PaceName, Player
from games.play import fair_play, move_times, position_bits, timing
from games.play.actions.change import game_action
from games.play.actions.checks import require_in_progress, seat_of
from games.play.actions.finish import finish_if_decided
from games.play.timing import COMPUTER_TURN_LEASE


@game_action
def play_move(
    game: Game,
    now: datetime,
    player_id: int | None,
    text: str,
    ply: int,
    think_ms: int | None = None,
) -> None:
    """Play a move that answers the position after `ply` moves.

    `think_ms` is how long the page says that the player took. The rest of the turn was lag.
    """
    side = seat_of(game, player_id)
    try:
        move = Move.parse(text)
    except NotationError as error:
        raise RefusalError(Refusal.BAD_MOVE, _("%(cause)s."), cause=error.cause) from None
    if game.move_list[ply : ply + 1] == [str(move)]:
        raise RefusalError(Refusal.REPEATED, _("%(move)s has already been played."), move=move)
    require_in_progress(game, now)
    if side is not game.turn:
        raise RefusalError(Refusal.NOT_YOUR_TURN, _("It is not your turn."))
    if ply != game.ply:
        raise RefusalError(Refusal.STALE, _("The game has moved on since you chose that move."))
    _apply(game, now, move, think_ms)


@game_action
def play_computer_move(game: Game, now: datetime, move: Move, version: int) -> None:
    """Play the reply that was worked out for `version`. It dies here if the game has moved on."""
    if game.version == version and game.is_computers_turn:
        _apply(game, now, move)


def claim_computer_turn(game: Game, now: datetime) -> bool:
    """Take over a reply that no process has delivered. Only one process gets each lease."""
    unchanged = Game.objects.filter(pk=game.pk, version=game.version, deadline=game.deadline)
    return bool(unchanged.update(deadline=now + COMPUTER_TURN_LEASE))


@game_action
def undo(game: Game, now: datetime, player_id: int | None, ply: int) -> None:
    """Return to the last turn that a person took. `ply` keeps a resent undo from acting twice."""
    seat_of(game, player_id)
    if game.mode == Mode.ONLINE:
        raise RefusalError(Refusal.NOT_ALLOWED, _("Online, ask your opponent for a takeback."))
    require_in_progress(game, now)
    person = game.persons_side if game.computer_side else game.turn.other
    # The page may not have seen the computer's reply yet.
    if ply != game.ply and not (game.computer_side and (ply + 1, game.turn) == (game.ply, person)):
        raise RefusalError(Refusal.STALE, _("The game has moved on since you asked to undo."))
    take_back(game, now, person)
    game.assisted = True


def take_back(game: Game, now: datetime, side: Mark) -> None:
    """Remove a side's last move, and the reply to it."""
    kept = plies_before_last_move(game, side)
    timing.pass_turn(game, now)
    game.move_seconds = game.move_seconds[:kept]
    game.moves = " ".join(game.move_list[:kept])
    game.given_plies = min(game.given_plies, kept)


def plies_before_last_move(game: Game, side: Mark) -> int:
    plies = game.ply - (2 if game.turn is side else 1)
    if plies < 0:
        raise RefusalError(Refusal.NOTHING_TO_UNDO, _("You have no move to take back."))
    return plies


def require_hint_allowed(game: Game, now: datetime, player_id: int | None) -> None:
    side = seat_of(game, player_id)
    if game.mode == Mode.ONLINE:
        raise RefusalError(Refusal.NOT_ALLOWED, _("There are no hints in an online game."))
    require_in_progress(game, now)
    if side is not game.turn:
        raise RefusalError(Refusal.NOT_YOUR_TURN, _("It is not your turn."))


@game_action
def take_hint(game: Game, now: datetime, player_id: int | None, for_moves: str) -> None:
    """Mark the game as assisted, just before a hint is handed over."""
    require_hint_allowed(game, now, player_id)
    if game.moves != for_moves:
        raise RefusalError(Refusal.STALE, _("The game has moved on since you asked for a hint."))
    game.assisted = True


def mark_games_helped(player: Player | None, positions: Iterable[Position], now: datetime) -> bool:
    """Call it as help on these positions is handed over. Whether any game became assisted."""
    helped = fair_play.games_helped_by(player, positions)
    for game_id in helped:
        _mark_assisted(game_id, now)
    return bool(helped)


@game_action
def _mark_assisted(game: Game, now: datetime) -> None:
    if not game.is_over:
        game.assisted = True


def _apply(game: Game, now: datetime, move: Move, think_ms: int | None = None) -> None:
    try:
        game.position.play(move)
    except IllegalMoveError as error:
        raise RefusalError(
            Refusal.ILLEGAL, _("You cannot play %(move)s: %(cause)s."), move=move, cause=error.cause
        ) from None
    # A move declines the other side's offer, but a player may offer a draw and then move.
    if (game.offer, game.offer_by) != (Offer.DRAW, game.turn):
        game.offer = game.offer_by = ""
    move_times.add_time(game, now, think_ms)
    timing.pass_turn(game, now, by_moving=True, think_ms=think_ms)
    game.moves = f"{game.moves} {move}".lstrip()
    if game.rated and game.pace == PaceName.DAYS:
        game.position_key = position_bits.key_of(game.position)
    finish_if_decided(game, now)
