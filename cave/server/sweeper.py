"""The background loops of each server process."""

import asyncio
import logging
from typing import Any

from channels.middleware import BaseMiddleware
from django.db import OperationalError

from cave.jobs import JOBS
from cave.server import garbage
from games.base.database import cause_of
from games.base.tasks import Job, register_server_loop, spawn

logger = logging.getLogger(__name__)


_started = False


def start() -> None:
    global _started
    if not _started:
        _started = True
        register_server_loop()
        garbage.keep_pauses_short()
        for job in JOBS:
            spawn(_repeat(job))  # apart, so that no slow job delays another


class WithSweeper(BaseMiddleware):
    """Start the sweeper on the first connection, since daphne has no lifespan events."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        start()
        return await super().__call__(scope, receive, send)


async def _repeat(job: Job) -> None:
    pause, work = job
    while True:
        try:
            await work()
        except OperationalError as error:
            logger.warning("The sweep job %s met %s", work.__name__, cause_of(error))
        except Exception:
            logger.exception("The sweep job %s failed", work.__name__)
        await asyncio.sleep(pause)
