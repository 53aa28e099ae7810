from channels.db import database_sync_to_async
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from games.base.tasks import Job
from games.players.actions.erase import clear_idle_guests


async def delete_idle_visitors() -> None:
    await database_sync_to_async(clear_idle_guests)(timezone.now())
    await database_sync_to_async(SessionStore.clear_expired)()


JOBS: list[Job] = [(3600, delete_idle_visitors)]
