from channels.db import database_sync_to_async
from django.utils import timezone

from games.base.tasks import Job
from lobby.names import actions


async def delete_unused_aliases() -> None:
    await database_sync_to_async(actions.delete_unused_aliases)(timezone.now())


JOBS: list[Job] = [(3600, delete_unused_aliases)]
