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
    """Hands Django one review page at a time, and one request of such a page.

    They have a queue each, so that the first review need not wait for the last page.
    """

    def __init__(self, inner: Any) -> None:
        super().__init__(inner)
        self._turns: WeakValueDictionary[tuple[bool, str | None], asyncio.Lock]
        self._turns = WeakValueDictionary()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        if not _REVIEW.match(scope["path"]):
            return await super().__call__(scope, receive, send)
        is_post = scope["method"] == "POST"
        # An address has one place in a queue, so that it cannot keep the others waiting.
        async with self._lock(is_post, address_in(scope)), self._lock(is_post, None):
            with quick_switching():
                return await super().__call__(scope, receive, send)

    def _lock(self, is_post: bool, address: str | None) -> asyncio.Lock:
        return self._turns.setdefault((is_post, address), asyncio.Lock())
