"""This app's periodic work, which cave.sweeper runs."""

from datetime import timedelta

from channels.db import database_sync_to_async
from django.utils import timezone

from games.actions import outages
from games.actions.moves import claim_computer_turn
from games.actions.presence import close_connections
from games.consumers import GameConsumer
from games.models import Connection, Game, Mode
from games.protocol import CloseCode
from games.realtime import computer
from games.realtime.process import this_process
from games.realtime.socket import PlayerSocket
from games.realtime.tasks import Job, in_batches
from games.realtime.threads import game_threads, own_database_thread

#: A row this young may belong to a socket that is still opening.
OPENING_TIME = timedelta(seconds=15)

# A dead process can leave thousands of sockets' rows, and their pages are coming back meanwhile.
_on_expiry_thread = own_database_thread("expiry")


async def expire_dead_processes() -> None:
    await this_process.beat_if_late()  # or after an outage it would take itself for dead
    await _on_expiry_thread(outages.expire_dead_processes, timezone.now())


async def enforce_deadlines() -> None:
    now = timezone.now()
    await game_threads.catch_up()  # a move that came in time must not lose to its flag
    await database_sync_to_async(outages.enforce_deadlines)(this_process.id, now)


async def answer_forgotten_turns() -> None:
    for game in await _claim_computer_turns():
        computer.reply_if_due(game)


async def check_sockets() -> None:
    """Bring this process's sockets and their rows into line, and send each game its beat."""
    registered = {s.connection_id: s for s in PlayerSocket.open_here() if s.connection_id}
    valid = await _valid_connections(set(registered))
    for connection_id, socket in registered.items():
        if connection_id not in valid:
            await socket.end(CloseCode.RECONNECT)

    for sockets in in_batches(GameConsumer.open_here()):
        versions = await _stored_versions({socket.game_id for socket in sockets})
        for socket in sockets:
            if socket.game_id in versions:
                await socket.beat(versions[socket.game_id])


@database_sync_to_async
def _claim_computer_turns() -> list[Game]:
    now = timezone.now()
    overdue = Game.objects.filter(mode=Mode.COMPUTER, deadline__lte=now)
    return [game for game in overdue if claim_computer_turn(game, now)]


@database_sync_to_async
def _valid_connections(held: set[int]) -> set[int]:
    now = timezone.now()
    rows = Connection.objects.filter(process=this_process.id)
    revoked = dict(rows.values_list("pk", "revoked"))
    # These closed while the database was down.
    abandoned = rows.filter(pk__in=revoked.keys() - held, opened_at__lt=now - OPENING_TIME)
    close_connections(list(abandoned.values_list("pk", flat=True)), now)
    return {connection_id for connection_id in held & revoked.keys() if not revoked[connection_id]}


@database_sync_to_async
def _stored_versions(game_ids: set[str]) -> dict[str, int]:
    return dict(Game.objects.filter(pk__among=game_ids).values_list("pk", "version"))


JOBS: list[Job] = [
    (1, this_process.beat),
    (1, game_threads.renew_connections),
    (1, expire_dead_processes),
    (1, enforce_deadlines),
    (1, answer_forgotten_turns),
    (5, check_sockets),
]
