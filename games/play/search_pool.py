"""The threads on which the computer runs, away from the event loop and the database."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from enum import IntEnum
from typing import Any, TypeVar

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from games.base.limits import Limit
from games.base.refusals import Refusal, RefusalError

T = TypeVar("T")
_Job = tuple[Callable[[], Any], Future[Any]]

COMPUTER_IS_BUSY = _("The computer is busy. Try again in a moment.")
QUEUED_SEARCHES = Limit("QUEUED_SEARCHES", 100)
QUEUED_SEARCHES_A_PLAYER = Limit("QUEUED_SEARCHES_A_PLAYER", 3)

#: On a core that it shares with a busy thread of the sockets, a search gets about a third.
NICENESS = 3


class Priority(IntEnum):
    REPLY = 0  # never refused: there is at most one for each game
    ADVICE = 1  # a hint, or the analysis board
    REVIEW = 2
    LADDER = 3  # an anchor's reply to a bot, which is never refused either
    BACKGROUND = 4  # a review that no page is waiting to show


class SearchPool:
    """Runs the most urgent search next, taking the players who wait for one in turn."""

    def __init__(self, threads: int, capacity: int, cores: int = os.cpu_count() or 1) -> None:
        #: Whether reviews keep off one core. With none idle, a move takes several times as long.
        self.spares_a_core = False
        self.threads_beside_games = min(threads, max(1, cores - 1))
        self._reviewing = 0
        self._threads = ThreadPoolExecutor(threads, "search", initializer=_lower_thread_priority)
        self._capacity = capacity
        self._lock = threading.Lock()
        self._waiting: dict[Priority, dict[Hashable, deque[_Job]]] = {u: {} for u in Priority}

    @property
    def waiting(self) -> int:
        with self._lock:
            return self._waiting_as_urgent_as(max(Priority))

    def submit(self, search: Callable[[], T], player: Hashable, priority: Priority) -> Future[T]:
        future: Future[T] = Future()
        with self._lock:
            is_reply = priority in (Priority.REPLY, Priority.LADDER)
            if not is_reply and self._is_full_for(player, priority):
                raise RefusalError(Refusal.COMPUTER_BUSY, COMPUTER_IS_BUSY)
            self._waiting[priority].setdefault(player, deque()).append((search, future))
        self._threads.submit(self._run_all)
        return future

    def _is_full_for(self, player: Hashable, priority: Priority) -> bool:
        # Less urgent searches do not count, or a queue of reviews would shut out hints.
        total = self._waiting_as_urgent_as(priority)
        own = len(self._waiting[priority].get(player, ()))
        return total >= self._capacity or own >= QUEUED_SEARCHES_A_PLAYER.most

    def _waiting_as_urgent_as(self, priority: Priority) -> int:
        ahead = (queues for rank, queues in self._waiting.items() if rank <= priority)
        return sum(len(jobs) for queues in ahead for jobs in queues.values())

    def run_more_urgent(self, priority: Priority) -> None:
        """Run the searches that are more urgent. A long search calls it as it goes."""
        while True:
            with self._lock:
                if (due := self._most_urgent()) is None or due >= priority:
                    return
                job = self._take(due)
            _run(*job)

    def _run_all(self) -> None:
        """Until none is left, or only reviews are and enough threads are working through them."""
        while True:
            with self._lock:
                if (due := self._most_urgent()) is None:
                    return
                is_review = due >= Priority.REVIEW
                is_crowded = self.spares_a_core and self._reviewing >= self.threads_beside_games
                if is_review and is_crowded:
                    return
                self._reviewing += is_review
                job = self._take(due)
            _run(*job)
            with self._lock:
                self._reviewing -= is_review

    def _most_urgent(self) -> Priority | None:
        return next((priority for priority, queues in self._waiting.items() if queues), None)

    def _take(self, priority: Priority) -> _Job:
        queues = self._waiting[priority]
        player = next(iter(queues))
        jobs = queues.pop(player)
        job = jobs.popleft()
        if jobs:
            queues[player] = jobs  # now at the back
        return job


def _run(search: Callable[[], T], future: Future[T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(search())
        except Exception as error:
            future.set_exception(error)


def _lower_thread_priority() -> None:
    if sys.platform == "linux":  # elsewhere this would slow the whole process
        os.nice(NICENESS)


pool = SearchPool(settings.SEARCH_THREADS, QUEUED_SEARCHES.most)
