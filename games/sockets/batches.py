"""Sharing queries. A restart brings every page back at once, and each would ask the same."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from channels.db import database_sync_to_async

from games.base.tasks import BATCH_SIZE, spawn

Question = TypeVar("Question")
Answer = TypeVar("Answer")

#: A queue means a crowd. With no pause, a steady stream would be served in ones and twos.
GATHER_SECONDS = 0.1


class Batched(Generic[Question, Answer]):
    """Decorates a function from many questions to their answers, so that each caller asks one.

    A lone caller is served at once, on the shared database thread. Those who come meanwhile make
    up the next batch, so the longer the queue, the less each costs. An answer that is an exception
    is raised to its caller, and one that the function raises, to the whole batch.
    """

    def __init__(self, work: Callable[[list[Question]], Sequence[Answer | Exception]]) -> None:
        self._work = database_sync_to_async(work)
        self._waiting: deque[tuple[Question, asyncio.Future[Answer]]] = deque()
        self._serving: asyncio.Task[None] | None = None

    async def __call__(self, question: Question) -> Answer:
        reply: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((question, reply))
        if not self._serving or self._serving.done():
            self._serving = spawn(self._serve_all())
        return await reply

    async def _serve_all(self) -> None:
        while self._waiting:
            batch = [self._waiting.popleft() for _ in range(min(BATCH_SIZE, len(self._waiting)))]
            try:
                answers = await self._work([question for question, _ in batch])
            except Exception as error:
                answers = [error] * len(batch)
            for (_, reply), answer in zip(batch, answers, strict=True):
                if reply.cancelled():
                    continue
                if isinstance(answer, Exception):
                    reply.set_exception(answer)
                else:
                    reply.set_result(answer)
            if 0 < len(self._waiting) < BATCH_SIZE:
                await asyncio.sleep(GATHER_SECONDS)
