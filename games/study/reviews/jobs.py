from channels.db import database_sync_to_async
from django.utils import timezone

from games.base.tasks import Job
from games.sockets.messages import Beat
from games.study.reviews import worker
from games.study.reviews.actions import keep_awaited
from games.study.reviews.consumers import ReviewConsumer
from games.study.reviews.queries import Place, places


async def start_reviews() -> None:
    worker.awaited.start()
    worker.background.start()


async def tell_places() -> None:
    """One reading of the queue serves every page that waits here, and repairs a lost event."""
    if sockets := ReviewConsumer.open_here():
        waiting = await _places_of({socket.game_id for socket in sockets})
        for socket in sockets:
            await socket.tell(waiting.get(socket.game_id))


@database_sync_to_async
def _places_of(game_ids: set[str]) -> dict[str, Place]:
    now = timezone.now()
    waiting = {game_id: place for game_id, place in places(now).items() if game_id in game_ids}
    keep_awaited(waiting, now)
    return waiting


async def send_beats() -> None:
    for socket in ReviewConsumer.open_here():
        await socket.say(Beat())


JOBS: list[Job] = [(0.5, start_reviews), (1, tell_places), (5, send_beats)]
