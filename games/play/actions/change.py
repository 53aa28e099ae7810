"""How a stored game changes: read, check, and write only if nobody else wrote in between."""

from collections.abc import Callable
from copy import copy
from datetime import datetime
from functools import partial, wraps
from typing import Concatenate, NoReturn, ParamSpec

from django.db import DEFAULT_DB_ALIAS, connections, transaction

from games.base.refusals import RefusalError
from games.engine import Mark
from games.models import Game, Mode, PaceName, Player
from games.play import timing
from games.play.broadcast import publish_game
from games.play.queries import load_game
from games.play.signals import GameResult, days_game_changed, online_game_finished

P = ParamSpec("P")
_Edit = Callable[[Game], None]

_COLUMNS = {field.attname: field for field in Game._meta.concrete_fields}
# The snapshot is made from the game in memory, so a write also confirms the names that it holds.
_UNCHANGED = "id = %s AND version = %s" + "".join(
    f" AND COALESCE((SELECT name FROM {Player._meta.db_table} WHERE id = {side}_id), '') = %s"
    for side in Mark
)

_GAMES_CACHED = 2500
#: Games as this process last wrote them. Each is a guess, which only a write can confirm.
#: Days games are left out, since their changes need a transaction.
_cached_games: dict[str, Game] = {}


class _NeedsDatabaseError(Exception):
    pass


def game_action(
    change: Callable[Concatenate[Game, datetime, P], None],
) -> Callable[Concatenate[str, datetime, P], Game]:
    """Turn a function that edits a Game in memory into an action on a game's id.

    The write is conditional on `version`. If it loses a race, all that the function wrote is
    rolled back and it runs again on the newer game, so its checks are never stale. It must
    therefore have no effect outside the database.
    """

    @wraps(change)
    def action(game_id: str, now: datetime, /, *args: P.args, **kwargs: P.kwargs) -> Game:
        def edit(game: Game) -> None:
            change(game, now, *args, **kwargs)

        return _without_reading(game_id, edit, now) or _in_a_transaction(game_id, edit, now)

    return action


def _without_reading(game_id: str, edit: _Edit, now: datetime) -> Game | None:
    """Most moves follow a write by this process and touch only the game's row: one statement.

    None if that was not enough. A guess is never trusted to refuse, or to change nothing.
    """
    if not (guess := _cached_games.pop(game_id, None)):
        return None
    game = copy(guess)
    try:
        with connections[DEFAULT_DB_ALIAS].execute_wrapper(_forbid_query):
            edit(game)
    except (RefusalError, _NeedsDatabaseError, transaction.TransactionManagementError):
        # The last is from asking for a row's lock, which Django stops before it is a query.
        return None
    if game.is_over and game.mode == Mode.ONLINE:
        return None  # those who hear of it write in the same transaction
    changed = _changed_columns(game, guess)
    return game if changed and _write(game, changed, now) else None


def _in_a_transaction(game_id: str, edit: _Edit, now: datetime) -> Game:
    while True:
        with transaction.atomic():
            game = load_game(game_id)
            before = copy(game)
            edit(game)
            changed = _changed_columns(game, before)
            if not changed:
                return game
            if _write(game, changed, now):
                if game.pace == PaceName.DAYS:
                    days_game_changed.send(Game, game=game, before=before, now=now)
                if game.mode == Mode.ONLINE and "finished_at" in changed:
                    online_game_finished.send(Game, result=GameResult.of(game))
                return game
            transaction.set_rollback(True)


def _forbid_query(*query: object) -> NoReturn:
    raise _NeedsDatabaseError


def _changed_columns(game: Game, before: Game) -> list[str]:
    return [column for column in _COLUMNS if getattr(game, column) != getattr(before, column)]


def _write(game: Game, changed: list[str], now: datetime) -> bool:
    """Store the game and tell of it. False if another write got in first."""
    game.version += 1
    game.deadline = timing.next_deadline(game)
    if not _update_row(game, [*changed, "version", "deadline"]):
        return False
    publish_game(game, now)
    if not game.is_over and game.pace == PaceName.LIVE:
        transaction.on_commit(partial(_cache, copy(game)))
    return True


def _update_row(game: Game, columns: list[str]) -> bool:
    # By hand, because every move runs it, and through the ORM it takes over three times the CPU.
    database = connections[DEFAULT_DB_ALIAS]
    values = [_COLUMNS[c].get_db_prep_save(getattr(game, c), database) for c in columns]
    assignments = ", ".join(f'"{column}" = %s' for column in columns)
    names = [player.name if player else "" for player in (game.x, game.o)]
    with database.cursor() as cursor:
        cursor.execute(
            f"UPDATE {Game._meta.db_table} SET {assignments} WHERE {_UNCHANGED}",
            [*values, game.pk, game.version - 1, *names],
        )
        return bool(cursor.rowcount)


def _cache(game: Game) -> None:
    if len(_cached_games) >= _GAMES_CACHED:
        _cached_games.clear()
    _cached_games[game.pk] = game
