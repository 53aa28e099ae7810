import logging
from datetime import timedelta

from channels.db import database_sync_to_async
from django.utils import timezone

from games.base.database import own_database_thread
from games.base.tasks import Job
from games.models import Connection
from games.sockets.actions import heartbeats
from games.sockets.actions.connections import close_connections
from games.sockets.heartbeat import this_process
from games.sockets.messages import CloseCode
from games.sockets.socket import PlayerSocket

logger = logging.getLogger(__name__)

#: A row this young may belong to a socket that is still opening.
OPENING_TIME = timedelta(seconds=15)


# A dead process can leave thousands of sockets' rows, and their pages are coming back meanwhile.
_on_expiry_thread = own_database_thread("expiry")


async def expire_dead_processes() -> None:
    if this_process.is_steady:
        await _on_expiry_thread(heartbeats.expire_dead_processes, timezone.now())


async def report_trouble() -> None:
    """A hang raises no error, so nothing else would log it."""
    if trouble := this_process.has_begun and this_process.trouble:
        logger.warning("Moves cannot be stored: %s", trouble)


async def check_connections() -> None:
    """Bring this process's sockets and their rows into line."""
    registered = {s.connection_id: s for s in PlayerSocket.open_here() if s.connection_id}
    valid = await _valid_connections(set(registered))
    for connection_id, socket in registered.items():
        if connection_id not in valid:
            await socket.end(CloseCode.RECONNECT)


@database_sync_to_async
def _valid_connections(held: set[int]) -> set[int]:
    now = timezone.now()
    rows = Connection.objects.filter(process=this_process.id)
    states = rows.values_list("pk", "revoked", "ends_at")
    revoked = {pk: is_revoked or bool(end and end <= now) for pk, is_revoked, end in states}
    # These closed while the database was down.
    abandoned = rows.filter(pk__in=revoked.keys() - held, opened_at__lt=now - OPENING_TIME)
    close_connections(list(abandoned.values_list("pk", flat=True)), now)
    return {connection_id for connection_id in held & revoked.keys() if not revoked[connection_id]}


JOBS: list[Job] = [
    (heartbeats.HEARTBEAT_EVERY.total_seconds(), this_process.keep_beating),
    (0.5, expire_dead_processes),
    (5, check_connections),
    (2, report_trouble),
]
