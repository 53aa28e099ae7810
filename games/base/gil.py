"""Moves share the GIL with whatever else a server process computes."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

#: A move asks for the GIL dozens of times, and each time waits this long. Python's own is 5 ms.
SWITCH_SECONDS = 0.0002

_USUAL_SECONDS = sys.getswitchinterval()
_lock = threading.Lock()
_users = 0


@contextmanager
def quick_switching() -> Iterator[None]:
    """Hand the GIL on quickly for as long as any thread or task is inside this."""
    _count_users(+1)
    try:
        yield
    finally:
        _count_users(-1)


def _count_users(change: int) -> None:
    global _users
    with _lock:
        _users += change
        sys.setswitchinterval(SWITCH_SECONDS if _users else _USUAL_SECONDS)
