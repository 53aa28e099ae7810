"""Views that compute for seconds, such as imports and exports. Moves share the GIL with them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from django.http import HttpRequest

from games.base.database import release_connection
from games.base.gil import quick_switching
from games.base.ip_addresses import address_of

_one_at_a_time = threading.Lock()
_turns: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()


@contextmanager
def slow_work(request: HttpRequest) -> Iterator[None]:
    """One at a time in each process, with the addresses taking turns. Never in a transaction."""
    release_connection()
    turn = _turns.setdefault(address_of(request), threading.Lock())
    with turn, _one_at_a_time, quick_switching():
        yield
