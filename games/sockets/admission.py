"""Who is on a new socket, and recording that it has opened or closed."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.models import Connection, Player
from games.models.player import CARD_KEY, GUEST_KEY, CardSession
from games.sockets.actions.connections import close_connections, open_connections
from games.sockets.batches import Batched
from games.sockets.heartbeat import this_process
from games.sockets.tokens import hash_of


class _Arrival(NamedTuple):
    #: A session's key, or the hash of a bot's token.
    key: str
    game_id: str | None
    is_bot: bool = False


class _Sessions(NamedTuple):
    """Whom each session names, by its key."""

    user_ids: dict[str, int]
    guest_ids: dict[str, int]
    cards: dict[str, CardSession]


async def admit(cookies: dict[str, str], game_id: str | None) -> Connection | None:
    """The socket's new Connection, which names its player. A mere visitor has none."""
    session_key = cookies.get(settings.SESSION_COOKIE_NAME, "")
    # Text that the database rejects would fail the whole batch.
    if not (session_key.isascii() and session_key.isalnum()):
        return None
    return await _admit_all(_Arrival(session_key, game_id))


async def admit_bot(token: str, game_id: str | None) -> Connection:
    if connection := await _admit_all(_Arrival(hash_of(token), game_id, is_bot=True)):
        return connection
    raise RefusalError(Refusal.BAD_TOKEN, _("That token is wrong, or has been revoked."))


@Batched
def depart(connection_ids: list[int]) -> list[None]:
    close_connections(connection_ids, timezone.now())
    return [None] * len(connection_ids)


@Batched
def _admit_all(arrivals: list[_Arrival]) -> list[Connection | RefusalError | None]:
    sessions = _read_sessions(one.key for one in arrivals if not one.is_bot)
    hashes = {one.key for one in arrivals if one.is_bot}
    with transaction.atomic():
        people, bots = _lock_players(sessions, hashes)
        found = [((bots if one.is_bot else people).get(one.key), one.game_id) for one in arrivals]
        sockets = [(player, game_id) for player, game_id in found if player]
        opened = iter(open_connections(this_process.id, sockets, timezone.now()))
        answers = [next(opened) if player else None for player, _game_id in found]
        for arrival, answer in zip(arrivals, answers, strict=True):
            if isinstance(answer, Connection) and (card := sessions.cards.get(arrival.key)):
                answer.ends_at = datetime.fromtimestamp(card["until"], UTC)
                answer.save(update_fields=["ends_at"])
    return answers


def _read_sessions(keys: Iterable[str]) -> _Sessions:
    read = _Sessions({}, {}, {})
    for session in Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now()):
        data = session.get_decoded()
        if auth.SESSION_KEY in data and (user_id := _verified_user(session.pk)):
            read.user_ids[session.pk] = user_id
        elif CARD_KEY in data:
            read.cards[session.pk] = data[CARD_KEY]
        elif GUEST_KEY in data:
            read.guest_ids[session.pk] = data[GUEST_KEY]
    return read


def _verified_user(session_key: str) -> int | None:
    # Django's own check, which also ends a session that a change of password has outdated.
    request = HttpRequest()
    request.session = SessionStore(session_key)
    return auth.get_user(request).pk


def _lock_players(
    sessions: _Sessions, hashes: set[str]
) -> tuple[dict[str, Player], dict[str, Player]]:
    """The people by their sessions' keys, and the bots by their tokens' hashes.

    They are locked, so that a ban, a sign-in or a revoked token comes wholly before or after.
    """
    user_ids, guest_ids, cards = sessions
    player_ids = [*guest_ids.values(), *(card["player"] for card in cards.values())]
    named = Q(user__in=user_ids.values()) | Q(pk__in=player_ids)
    named |= Q(owner__isnull=False, token_hash__in=hashes)
    rows = Player.objects.filter(named, merged_into=None).order_by("pk")
    locked = list(rows.select_for_update(no_key=True))
    accounts = {player.user_id: player for player in locked}
    guests = {player.pk: player for player in locked if player.is_guest}
    people = {key: accounts[pk] for key, pk in user_ids.items() if pk in accounts} | {
        key: guests[pk] for key, pk in guest_ids.items() if pk in guests
    }
    pupils, now = {player.pk: player for player in locked}, timezone.now()
    for key, card in cards.items():
        if (pupil := pupils.get(card["player"])) and pupil.is_signed_in_by(card, now):
            people[key] = pupil
    return people, {player.token_hash: player for player in locked if player.is_bot}
