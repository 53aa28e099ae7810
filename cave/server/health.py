"""/healthz and /up. They come before Django's middleware, so they need no host name or TLS."""

import asyncio
import json
import logging
from collections.abc import Awaitable
from typing import Any

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from channels.middleware import BaseMiddleware
from django.db import OperationalError

from games.base.database import cause_of
from games.models import Process
from games.sockets.heartbeat import this_process

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 3


class HealthCheck(BaseMiddleware):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        if scope["path"] == "/up":
            # Pages ask this all together after a restart, so it must cost nothing.
            await send({"type": "http.response.start", "status": 204})
            return await send({"type": "http.response.body"})
        if scope["path"] != "/healthz":
            return await super().__call__(scope, receive, send)
        database, layer = await asyncio.gather(
            _verdict("database", _can_store_moves()),
            _verdict("channel layer", _round_trip()),
        )
        headers = [(b"content-type", b"application/json"), (b"cache-control", b"no-store")]
        status = 200 if database == layer == "ok" else 503
        body = json.dumps({"database": database, "channel_layer": layer}).encode()
        await send({"type": "http.response.start", "status": status, "headers": headers})
        return await send({"type": "http.response.body", "body": body})


async def _verdict(part: str, check: Awaitable[object]) -> str:
    # Not wait_for, which would wait for a stuck database thread to notice its cancellation.
    task = asyncio.ensure_future(check)
    await asyncio.wait([task], timeout=TIMEOUT_SECONDS)
    problem = task.exception() if task.done() else TimeoutError()
    task.cancel()
    if problem:
        logger.warning("The %s failed its health check: %s", part, cause_of(problem))
    return "failing" if problem else "ok"


async def _can_store_moves() -> None:
    await database_sync_to_async(Process.objects.exists)()
    await this_process.give_back_lost_time()
    if trouble := this_process.trouble:
        raise OperationalError(trouble)


async def _round_trip() -> None:
    layer = get_channel_layer()
    assert layer is not None
    channel = await layer.new_channel()
    arrival = asyncio.ensure_future(layer.receive(channel))
    try:
        # Redis may take the first message before it has taken the subscription.
        while not arrival.done():
            await layer.send(channel, {"type": "health"})
            await asyncio.wait([arrival], timeout=0.1)
    finally:
        arrival.cancel()
