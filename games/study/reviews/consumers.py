"""The socket on which a page waits for a review. It tells only of the queue, so anyone may."""

from typing import Any

import msgspec
from channels.db import database_sync_to_async
from django.utils import timezone

from games.base.ip_addresses import address_in
from games.sockets import limits
from games.sockets.messages import Beat, Message, Sync
from games.sockets.socket import PlayerSocket
from games.study.reviews import worker
from games.study.reviews.actions import review_group
from games.study.reviews.queries import Place, places


class Waiting(Message, frozen=True):
    ahead: int
    done: int


class NotWaiting(Message, frozen=True):
    """The review is whole, or has to be asked for again."""


class ReviewConsumer(PlayerSocket):
    requests = msgspec.json.Decoder(Sync)

    _told: Waiting | NotWaiting | None = None

    @property
    def game_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["game_id"])

    async def opened(self) -> None:
        limits.SPECTATORS.take(address_in(self.scope), self)
        worker.awaited.start()  # its page has just asked, and need not wait for the job
        await self.join(review_group(self.game_id))
        await self.tell((await database_sync_to_async(places)(timezone.now())).get(self.game_id))

    async def handle(self, request: Sync) -> None:
        await self.say(Beat())

    async def tell(self, place: Place | None) -> None:
        await self._say_if_new(Waiting(place.ahead, place.done) if place else NotWaiting())

    async def review_stored(self, event: dict[str, Any]) -> None:
        await self._say_if_new(NotWaiting() if event["done"] is None else Waiting(0, event["done"]))

    async def _say_if_new(self, news: Waiting | NotWaiting) -> None:
        """A reading of the queue may be older than an event. Each wait has a socket of its own."""
        told = self._told
        is_behind = (
            isinstance(told, Waiting) and isinstance(news, Waiting) and news.done < told.done
        )
        if not (news == told or is_behind or isinstance(told, NotWaiting)):
            self._told = news
            await self.say(news)
