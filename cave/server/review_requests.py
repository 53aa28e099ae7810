"""A class asks for its reviews at once, and every request's thread vies with moves for the GIL."""

import asyncio
import re
from typing import Any
from weakref import WeakValueDictionary

from channels.middleware import BaseMiddleware

from games.base.gil import quick_switching
from games.base.ip_addresses import address_in

_REVIEW = re.compile(r"/play/[^/]+/review/")


class ReviewsInTurn(BaseMiddleware):
    """Hands Django one review page, or one request of such a page, at a time."""

    def __init__(self, inner: Any) -> None:
        super().__init__(inner)
        self._one_at_a_time = asyncio.Lock()
        self._turns: WeakValueDictionary[tuple[str, bool], asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        if not _REVIEW.match(scope["path"]):
            return await super().__call__(scope, receive, send)
        # An address has one place in the queue for its pages and one for their requests. So it
        # cannot keep others waiting, and its first review need not wait for its last page.
        place = address_in(scope), scope["method"] == "POST"
        async with self._turns.setdefault(place, asyncio.Lock()), self._one_at_a_time:
            with quick_switching():
                return await super().__call__(scope, receive, send)
