"""Who is on a new socket, and recording that it has opened or closed."""

from collections.abc import Iterable
from typing import NamedTuple

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from games.base.refusals import RefusalError
from games.models import Connection, Player
from games.models.player import GUEST_KEY
from games.sockets.actions.connections import close_connections, open_connections
from games.sockets.batches import Batched
from games.sockets.heartbeat import this_process


class _Arrival(NamedTuple):
    session_key: str
    game_id: str | None


async def admit(cookies: dict[str, str], game_id: str | None) -> Connection | None:
    """The socket's new Connection, which names its player. A mere visitor has none."""
    session_key = cookies.get(settings.SESSION_COOKIE_NAME, "")
    # Text that the database rejects would fail the whole batch.
    if not (session_key.isascii() and session_key.isalnum()):
        return None
    return await _admit_all(_Arrival(session_key, game_id))


@Batched
def depart(connection_ids: list[int]) -> list[None]:
    close_connections(connection_ids, timezone.now())
    return [None] * len(connection_ids)


@Batched
def _admit_all(arrivals: list[_Arrival]) -> list[Connection | RefusalError | None]:
    user_ids, guest_ids = _read_sessions(arrival.session_key for arrival in arrivals)
    with transaction.atomic():
        players = _lock_players(user_ids, guest_ids)
        sockets = [(players[key], game_id) for key, game_id in arrivals if key in players]
        opened = iter(open_connections(this_process.id, sockets, timezone.now()))
    return [next(opened) if key in players else None for key, _ in arrivals]


def _read_sessions(keys: Iterable[str]) -> tuple[dict[str, int], dict[str, int]]:
    """The users of the sessions that are signed in, and the guests of the rest, by key."""
    user_ids, guest_ids = {}, {}
    for session in Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now()):
        data = session.get_decoded()
        if auth.SESSION_KEY in data and (user_id := _verified_user(session.pk)):
            user_ids[session.pk] = user_id
        elif GUEST_KEY in data:
            guest_ids[session.pk] = data[GUEST_KEY]
    return user_ids, guest_ids


def _verified_user(session_key: str) -> int | None:
    # Django's own check, which also ends a session that a change of password has outdated.
    request = HttpRequest()
    request.session = SessionStore(session_key)
    return auth.get_user(request).pk


def _lock_players(user_ids: dict[str, int], guest_ids: dict[str, int]) -> dict[str, Player]:
    """Lock the sessions' players, so that a ban or a sign-in comes wholly before or after."""
    named = Q(user__in=user_ids.values()) | Q(pk__in=guest_ids.values())
    rows = Player.objects.filter(named, merged_into=None).order_by("pk")
    locked = list(rows.select_for_update(no_key=True))
    accounts = {player.user_id: player for player in locked}
    guests = {player.pk: player for player in locked if player.is_guest}
    return {key: accounts[pk] for key, pk in user_ids.items() if pk in accounts} | {
        key: guests[pk] for key, pk in guest_ids.items() if pk in guests
    }
