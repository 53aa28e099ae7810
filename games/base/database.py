"""Database threads, connections and errors."""

from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from channels.db import database_sync_to_async
from django.db import connection


def own_database_thread(name: str) -> Callable[..., Awaitable[Any]]:
    """Runs work that neither waits for the sockets' shared thread nor holds it up."""
    thread = ThreadPoolExecutor(1, name)

    async def run(work: Callable[..., object], *args: object) -> object:
        return await database_sync_to_async(work, thread_sensitive=False, executor=thread)(*args)

    return run


def release_connection() -> None:
    """Give the connection back to the pool before a long wait. The next query takes one."""
    if not connection.in_atomic_block:
        connection.close()


def cause_of(error: BaseException) -> str:
    """An error's first line, for the log. A database quotes rows in those that follow."""
    return ": ".join([type(error).__name__, *str(error).splitlines()[:1]])
