"""When a game against the computer counts for its player's solo rating.

games/static/play/stakes.js follows the same rules for games that the server has yet to see.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F

from games.engine import Mark
from games.models import Game, Player, SoloRating
from games.models.game import SoloState
from games.players.actions.players import lock_players
from games.results import solo_actions

#: A game is at stake once its player has made this many moves.
STAKE_MOVES = 3
LEFT_AFTER = timedelta(days=1)
LEFT_AT_A_TIME = 100

_CHARGED = [SoloState.LEFT, SoloState.HELPED, SoloState.COUNTED]


def follow_stake(game: Game, helped_at: int | None = None) -> None:
    """Update a game's solo state, inside the action for a move, help or the ending.

    `helped_at` is the ply at which a device says that it first gave help.
    """
    if not game.computer_side:
        return
    unaided_plies = (helped_at or 0) if game.assisted else game.ply
    is_long_enough = (unaided_plies + (game.computer_side == Mark.O)) // 2 >= STAKE_MOVES
    if game.solo_state == SoloState.OPEN and is_long_enough:
        leave_games(_player_id(game), apart_from=game.pk)
        game.solo_state = SoloState.STAKED

    may_count = game.is_at_stake or game.solo_state == SoloState.UNSTAKED
    if game.assisted and game.is_at_stake:
        _settle(game, 0, SoloState.HELPED)
    elif game.result and may_count and is_long_enough and not game.assisted:
        _settle(game, game.points(game.persons_side), SoloState.COUNTED)


def note_help(game: Game) -> None:
    """Mark a game as assisted, from inside a game action."""
    game.assisted = True
    follow_stake(game)


def leave_games(player_id: int, apart_from: str = "") -> None:
    """Count the player's games at stake as lost until they are finished. Needs a transaction."""
    lock_players(player_id)
    staked = Game.objects.filter(solo_state=SoloState.STAKED).of(player_id)
    for game in staked.exclude(pk=apart_from).order_by("turn_started_at"):
        _leave(game)


def leave_idle_games(now: datetime) -> None:
    idle = Game.objects.filter(solo_state=SoloState.STAKED, turn_started_at__lt=now - LEFT_AFTER)
    for found in list(idle.order_by("turn_started_at")[:LEFT_AT_A_TIME]):
        with transaction.atomic():
            lock_players(_player_id(found))
            if game := idle.filter(pk=found.pk, version=found.version).first():
                _leave(game)


def settle_before_deleting(game: Game) -> None:
    """The player must be locked."""
    if game.solo_state == SoloState.STAKED:
        _settle(game, 0, SoloState.COUNTED)
    if game.solo_state in _CHARGED:
        solo_actions.remember_deleted(_player_id(game), game)


def merge_solo_rating(guest: Player, account: Player) -> None:
    """Count a guest's games on top of their account's. Call it before the seats move."""
    had_rating = SoloRating.objects.filter(player=account).exists()
    solo_actions.move_solo_rating(guest, account)
    if had_rating:
        games = Game.objects.of(guest.pk).filter(solo_state__in=_CHARGED)
        # What a game that was left gives back must be what it took from this rating.
        for game in solo_actions.count_again(account.pk, games.order_by("turn_started_at")):
            if game.solo_state == SoloState.LEFT:
                _store(game)


def _settle(game: Game, score: float, state: SoloState) -> None:
    was_left = game.solo_state == SoloState.LEFT
    if score or not was_left:
        solo_actions.count_game(_player_id(game), game, score, in_place_of_loss=was_left)
    game.solo_state = state


def _leave(game: Game) -> None:
    _settle(game, 0, SoloState.LEFT)
    _store(game)


def _store(game: Game) -> None:
    # The new version makes an action that has already read the game start again.
    Game.objects.filter(pk=game.pk).update(
        solo_state=game.solo_state,
        solo_rating=game.solo_rating,
        solo_change=game.solo_change,
        opponent_rating=game.opponent_rating,
        version=F("version") + 1,
    )


def _player_id(game: Game) -> int:
    player_id = game.player_id(game.persons_side)
    assert player_id  # a game against the computer is deleted with its player
    return player_id
