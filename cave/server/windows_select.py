"""Lets the event loop hold any number of sockets on Windows, where select() takes only 512."""

import select
import selectors
import time
from collections.abc import Iterable
from typing import Any

MOST_AT_ONCE = 512
PAUSE_SECONDS = 0.005

_system_select = select.select


def lift_socket_limit() -> None:
    """Twisted cannot use Windows' better loop, and one socket too many would end the process."""
    if issubclass(selectors.DefaultSelector, selectors.SelectSelector):
        select.select = select_in_batches  # type: ignore[assignment]


def select_in_batches(
    readers: Iterable[Any],
    writers: Iterable[Any],
    failing: Iterable[Any],
    timeout: float | None = None,
) -> tuple[list[Any], ...]:
    watched = list(readers), list(writers), list(failing)
    longest = max(map(len, watched))
    if longest <= MOST_AT_ONCE:
        return _system_select(*watched, timeout)
    # Waiting on one batch would starve the others, so all are polled.
    deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
    while True:
        ready: tuple[list[Any], ...] = [], [], []
        for start in range(0, longest, MOST_AT_ONCE):
            reading, writing, failed = (each[start : start + MOST_AT_ONCE] for each in watched)
            for found, more in zip(ready, _system_select(reading, writing, failed, 0), strict=True):
                found.extend(more)
        left = deadline - time.monotonic()
        if any(ready) or left <= 0:
            return ready
        time.sleep(min(left, PAUSE_SECONDS))
