from channels.db import database_sync_to_async
from django.utils import timezone

from games.base.tasks import Job
from games.play import computer
from lobby.bots.ladder import actions


async def start_ladder_game() -> None:
    if game := await database_sync_to_async(actions.start_next_game)(timezone.now()):
        computer.reply_if_due(game)


async def delete_old_ladder_games() -> None:
    await database_sync_to_async(actions.delete_old_games)()


JOBS: list[Job] = [(1, start_ladder_game), (3600, delete_old_ladder_games)]
