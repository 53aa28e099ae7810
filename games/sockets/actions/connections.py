"""Sockets opening and closing."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime
from uuid import UUID

from django.db import transaction

from games.base.refusals import RefusalError
from games.models import Connection, Game, Mode, Player
from games.sockets import limits
from games.sockets.broadcast import end_sockets
from games.sockets.signals import seat_connections_changed


def open_connections(
    process_id: UUID, sockets: Sequence[tuple[Player, str | None]], now: datetime
) -> list[Connection | RefusalError]:
    """A row or a refusal for each socket, given as its player and its game, or None in the lobby.

    Call it in a transaction that has locked the players.
    """
    already_open = Connection.objects.filter(player__in={player.pk for player, _game_id in sockets})
    held = Counter(already_open.values_list("player", flat=True))
    seats = _online_seats({game_id for _player, game_id in sockets if game_id})

    def answer(player: Player, game_id: str | None) -> Connection | RefusalError:
        if player.banned:
            return player.ban_refusal()
        try:
            limits.SOCKETS.enforce(held[player.pk] + 1)
        except RefusalError as refusal:
            return refusal
        held[player.pk] += 1
        seat_in = game_id if (game_id, player.pk) in seats else None
        return Connection(
            process_id=process_id,
            player=player,
            game_id=seat_in,
            in_lobby=game_id is None,
            opened_at=now,
        )

    answers = [answer(*socket) for socket in sockets]
    opened = Connection.objects.bulk_create(row for row in answers if isinstance(row, Connection))
    _tell_after_commit({row.game_id for row in opened if row.game_id}, now)
    return answers


def _online_seats(game_ids: set[str]) -> set[tuple[str, int]]:
    if not game_ids:
        return set()
    games = Game.objects.filter(pk__in=game_ids, mode=Mode.ONLINE).values_list("pk", "x", "o")
    return {(game_id, player_id) for game_id, x, o in games for player_id in (x, o)}


def note_visibility(connection_id: int | None, now: datetime, *, hidden: bool) -> None:
    row = Connection.objects.filter(pk=connection_id or 0)
    if row.exclude(hidden=hidden).update(hidden=hidden) and not hidden:
        _tell_after_commit(set(row.exclude(game=None).values_list("game", flat=True)), now)


def note_bot_ready(connection_id: int | None, only_variant: str, *, seeks_ladder: bool) -> None:
    row = Connection.objects.filter(pk=connection_id or 0)
    row.update(only_variant=only_variant, seeks_ladder=seeks_ladder)


def close_connections(connection_ids: Collection[int], now: datetime) -> None:
    closed = Connection.objects.filter(pk__among=connection_ids)
    game_ids = {game_id for game_id in closed.values_list("game", flat=True) if game_id}
    closed.delete()
    _tell_after_commit(game_ids, now)


def _tell_after_commit(game_ids: set[str], now: datetime) -> None:
    if game_ids:
        transaction.on_commit(
            lambda: seat_connections_changed.send(Connection, game_ids=game_ids, now=now)
        )


def disconnect(player_id: int) -> None:
    """End a player's sockets. Each page reconnects, as whoever its session now says it is."""
    # The mark is for a process that misses the broadcast: it looks at its next check.
    Connection.objects.filter(player=player_id).update(revoked=True)
    end_sockets(player_id)
