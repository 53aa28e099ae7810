import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from typing import Any, TypeVar

from asgiref.sync import async_to_sync

logger = logging.getLogger(__name__)

T = TypeVar("T")

#: The sockets that periodic work serves at a time. Moves wait for one batch, and not for all.
BATCH_SIZE = 150

#: Periodic work: the seconds between runs, and what to run.
Job = tuple[float, Callable[[], Awaitable[None]]]

# The loop holds tasks only weakly.
running: set[asyncio.Task[None]] = set()
_server_loop: asyncio.AbstractEventLoop | None = None


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Run work in the background, to its end even if the socket that asked for it closes."""
    # An inherited context would tie the task to its request's database thread.
    task = asyncio.get_running_loop().create_task(work, context=contextvars.Context())
    running.add(task)
    task.add_done_callback(_report)
    return task


def in_batches(items: list[T]) -> Iterator[list[T]]:
    return (items[start : start + BATCH_SIZE] for start in range(0, len(items), BATCH_SIZE))


def register_server_loop() -> None:
    global _server_loop
    _server_loop = asyncio.get_running_loop()


def run_on_server_loop(work: Callable[..., Coroutine[Any, Any, None]], *args: object) -> None:
    """Start work from any thread, without waiting. Outside a server, it is done at once."""
    if _server_loop:
        _server_loop.call_soon_threadsafe(lambda: spawn(work(*args)))
    else:
        async_to_sync(work)(*args)


def _report(task: asyncio.Task[None]) -> None:
    running.discard(task)
    if not task.cancelled() and task.exception():
        logger.error("A background task failed", exc_info=task.exception())
