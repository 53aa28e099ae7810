from channels.db import database_sync_to_async
from django.utils import timezone

from games.base.tasks import Job
from lobby.challenges.actions import challenges, quick_match


async def settle_challenges() -> None:
    await database_sync_to_async(challenges.expire)(timezone.now())
    await database_sync_to_async(quick_match.pair_waiting)(timezone.now())


async def delete_old_challenges() -> None:
    await database_sync_to_async(challenges.delete_old_challenges)(timezone.now())


JOBS: list[Job] = [(1, settle_challenges), (3600, delete_old_challenges)]
