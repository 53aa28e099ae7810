from channels.db import database_sync_to_async
from django.utils import timezone

from games.base.tasks import Job
from lobby.chat import actions


async def delete_old_chats() -> None:
    await database_sync_to_async(actions.delete_old_chats)(timezone.now())


JOBS: list[Job] = [(3600, delete_old_chats)]
