"""Taking in what was played on a device. No move of a player's is lost, or stored twice."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.models import Ending, Game, Mode, Player
from games.play import move_times, timing
from games.play.actions.change import game_action
from games.play.actions.finish import finish, finish_if_decided
from games.play.actions.names import allowed_names
from games.play.actions.start import allow_own_game, free_id, opponent_fields
from games.play.device_game import OLDEST, DeviceGame, clamp_device_time
from games.players.actions.players import lock_actor
from games.results.queries.solo import Strength, counted_before_deletion


class _OtherLineError(RefusalError):
    def __init__(self) -> None:
        super().__init__(Refusal.STALE, _("The game has moved on elsewhere."))


@transaction.atomic
def store_device_game(player: Player, now: datetime, sent: DeviceGame) -> Game:
    """The game that now holds the device's line. If it went on elsewhere too, that is a new one."""
    played = sent.replayed()
    lock_actor(player.pk)
    by_key = Game.objects.filter(upload_key=played.key)
    stored = by_key.first()
    if stored and not stored.seats_of(player.pk):
        if not played.id:
            raise RefusalError(Refusal.NOT_SEATED, _("That game belongs to another player."))
        stored = None
    stored = stored or Game.objects.of(player.pk).filter(pk=played.id).first()
    # The key goes with the line, whichever game that turns out to be in.
    by_key.exclude(pk=stored.pk if stored else None).update(upload_key=None)
    if stored:
        with suppress(_OtherLineError):
            return _continue_game(stored.pk, now, played)
        by_key.update(upload_key=None)
    return _create(player, now, played, first_line=stored)


@game_action
def _continue_game(game: Game, now: datetime, played: DeviceGame) -> None:
    revision_taken = game.upload_revision if game.upload_key == played.key else 0
    if played.revision and played.revision <= revision_taken:
        return
    terms = _terms_of(played)
    if game.matched and played.matched_rating is not None:
        del terms["level"]  # the device's idea of the player's strength may be an older one
    if terms != {term: getattr(game, term) for term in terms}:
        raise _OtherLineError
    if _has_been_through(played, game):
        game.given_plies = _given_plies(played, game)
        _take_line(game, now, played)
    elif not _begins(played.moves, game.move_list) or (
        played.resigned and game.reason != Ending.RESIGNATION
    ):
        raise _OtherLineError
    elif not game.is_over:
        game.assisted |= played.assisted
    if played.names is not None:
        game.tags = allowed_names(played.names)


def _create(player: Player, now: datetime, played: DeviceGame, *, first_line: Game | None) -> Game:
    allow_own_game(player)
    began = clamp_device_time(played.began_at, earliest=now - OLDEST, now=now)
    given = _given_plies(played, first_line)
    game = Game(
        id=free_id(played.id),
        x=None if played.computer_side == "x" else player,
        o=None if played.computer_side == "o" else player,
        given_plies=given,
        assisted=bool(played.start or given),
        tags=allowed_names(played.names or {}),
        created_at=began,
        turn_started_at=began,
        **_opponent_of(played) | _terms_of(played),
    )
    if game.solo_rated and (first_line or counted_before_deletion(player, played.id, played.key)):
        game.solo_rated = False  # one game must not count twice
    _take_line(game, now, played)
    game.deadline = timing.next_deadline(game)
    game.save(force_insert=True)
    return game


def _given_plies(played: DeviceGame, stored: Game | None) -> int:
    """A given move that was taken back is given no longer."""
    given = played.given_plies
    if not stored:
        return min(given or 0, len(played.moves))
    were_given = stored.move_list[: stored.given_plies][:given]
    return sum(_begins(were_given[: ply + 1], played.moves) for ply in range(len(were_given)))


def _terms_of(played: DeviceGame) -> dict[str, object]:
    return {
        "mode": Mode.COMPUTER if played.level else Mode.SAME_DEVICE,
        "variant": played.variant,
        "start": played.start or "",
        "level": played.level,
        "creature": played.creature or "",
        "computer_side": played.computer_side or "",
    }


def _opponent_of(played: DeviceGame) -> dict[str, object]:
    if not played.level:
        return {}
    rating, variant = played.matched_rating, played.variant
    chosen = played.creature or played.level
    return opponent_fields(chosen if rating is None else Strength.nearest(rating, variant), variant)


def _has_been_through(played: DeviceGame, game: Game) -> bool:
    """Whether the stored game has nothing that the device did not see, and is behind it."""
    if game.is_over:
        return False
    seen = _without_unanswered_reply(game)
    if any(_begins(seen, line) for line in played.undone):
        return True
    is_behind = len(played.moves) < game.ply and _begins(played.moves, game.move_list)
    return _begins(seen, played.moves) and (played.resigned or not is_behind)


def _without_unanswered_reply(game: Game) -> list[str]:
    """The server goes on to reply when a link drops, and the device may never hear of it."""
    return game.move_list[:-1] if game.computer_side == game.turn.other else game.move_list


def _take_line(game: Game, now: datetime, played: DeviceGame) -> None:
    moved_at = clamp_device_time(played.moved_at, earliest=game.turn_started_at, now=now)
    stored, first = game.move_list, game.start_position.turn
    kept = stored if _is_only_the_reply_missing(played, game) else _without_unanswered_reply(game)
    game.assisted |= played.assisted or not _begins(kept, played.moves)
    replies = range(0 if game.computer_side == first else 1, len(played.moves), 2)
    game.replied_on_device |= bool(game.level) and any(
        stored[: ply + 1] != played.moves[: ply + 1] for ply in replies
    )
    game.move_seconds = move_times.times_of_line(game, played.moves, played.think_ms)
    game.moves, game.turn_started_at = " ".join(played.moves), moved_at
    game.upload_key, game.upload_revision = played.key, played.revision or 0
    finish_if_decided(game, moved_at)
    if played.resigned and not game.is_over:
        finish(game, moved_at, game.computer_side or game.turn.other, Ending.RESIGNATION)


def _is_only_the_reply_missing(played: DeviceGame, game: Game) -> bool:
    """Whether the line lacks only the server's reply. To choose that again is an undo."""
    return not played.resigned and played.moves == game.move_list[:-1]


def _begins(start: list[str], whole: list[str]) -> bool:
    return whole[: len(start)] == start
