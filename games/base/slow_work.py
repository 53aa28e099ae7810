"""Views that compute for seconds, such as imports and exports. Moves share the GIL with them."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from django.http import HttpRequest

from games.base.database import release_connection
from games.base.ip_addresses import address_of

#: A move asks for the GIL dozens of times, and each time waits this long. Python's own is 5 ms.
SWITCH_SECONDS = 0.0002

_one_at_a_time = threading.Lock()
_turns: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()


@contextmanager
def slow_work(request: HttpRequest) -> Iterator[None]:
    """One at a time in each process, with the addresses taking turns. Never in a transaction."""
    release_connection()
    with _turns.setdefault(address_of(request), threading.Lock()), _one_at_a_time:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(SWITCH_SECONDS)
        try:
            yield
        finally:
            sys.setswitchinterval(usual)
