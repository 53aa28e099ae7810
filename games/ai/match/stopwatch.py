"""Timing a program's turn, so that time which a busy machine cost is not held against it.

An answer within the limit is always in time. Past it, the program is late once it has had that
much of a processor, or is asleep. While it only queues for a processor, it is waited for.
"""

import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

import psutil

from games.ai.match.processes import ProcessTree

#: Processor time is counted in ticks of 10 ms or more.
_SLACK = 0.03
#: Only Linux says which threads want a processor. Elsewhere, sleep is a long time without one.
_SEES_THREADS = sys.platform == "linux"
_ASLEEP_AFTER = 0.03 if _SEES_THREADS else 0.25
_FEWEST_LOOKS = 3
_AWAKE = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


@dataclass(frozen=True)
class Allowance:
    """In seconds. A program that is still computing after `waiting` may go on until `working`."""

    waiting: float
    working: float
    #: Nothing excuses it after this long.
    at_most: float

    @classmethod
    def of(cls, seconds: float, working: float = 0) -> "Allowance":
        working = max(seconds, working)
        return cls(seconds, working, at_most=4 * working + 1)

    @classmethod
    def on_a_clock(cls, seconds: float) -> "Allowance":
        return cls(seconds, seconds, seconds)


class Stopwatch:
    def __init__(self, tree: ProcessTree, is_held_up: Callable[[], bool]) -> None:
        """`is_held_up` says whether we have yet to pass on something that it reads or wrote."""
        self._tree, self._is_held_up = tree, is_held_up
        self._members: list[psutil.Process] = []

    def start(self, allowance: Allowance) -> None:
        self.allowance, self.found_asleep = allowance, False
        # Finding them is slow, and they seldom change.
        self._members = self._members or self._tree.members()
        self._at_start = self._latest = self._processor_times()
        self._started = self._last_awake = time.monotonic()
        self._looks = self._looks_asleep = 0

    @property
    def seconds_left(self) -> float:
        return self._started + self.allowance.waiting - time.monotonic()

    def has_run_out(self) -> bool:
        """Ask every few milliseconds, once no seconds are left."""
        if self.seconds_left > 0:
            return False
        if not self._looks:
            self._members, self._last_awake = self._tree.members(), time.monotonic()
        self._looks += 1
        now, times = time.monotonic(), self._processor_times()
        is_awake = self._wants_a_processor(times) if _SEES_THREADS else times != self._latest
        self._latest = times
        if is_awake or self._is_held_up():
            self._last_awake, self._looks_asleep = now, 0
        else:
            self._looks_asleep += 1
        self.found_asleep = (
            self._looks_asleep >= _FEWEST_LOOKS and now - self._last_awake >= _ASLEEP_AFTER
        )
        # The busiest thread's, so that a runtime's compiler and collector do not count.
        worked = max((times[task] - self._at_start.get(task, 0) for task in times), default=0)
        # If we were suspended ourselves, its answer may be on the way.
        is_overdue = now - self._started >= self.allowance.at_most and self._looks > _FEWEST_LOOKS
        return self.found_asleep or is_overdue or worked > self.allowance.working + _SLACK

    def _processor_times(self) -> dict[int, float]:
        """By thread, or else by process."""
        times: dict[int, float] = {}
        for member in self._members:
            with suppress(psutil.Error, OSError):
                if _SEES_THREADS:
                    times |= {one.id: one.user_time + one.system_time for one in member.threads()}
                else:
                    times[member.pid] = sum(member.cpu_times()[:2])
        return times

    def _wants_a_processor(self, threads: Iterable[int]) -> bool:
        for thread in threads:
            with suppress(psutil.Error, OSError):
                if psutil.Process(thread).status() in _AWAKE:
                    return True
        return False
