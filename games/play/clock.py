"""Clock arithmetic. Nothing here reads the time: it is always an argument."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from games.engine import Mark

#: The most that one move is forgiven for its time on the wire.
LAG_ALLOWANCE_MS = 500


def ms_between(start: datetime, end: datetime) -> int:
    return (end - start) // timedelta(milliseconds=1)


def spent_ms(since: datetime, now: datetime, think_ms: int | None = None) -> int:
    """What a turn has taken. Beyond the `think_ms` that its page reports, it was lag."""
    # `since` lies ahead just after an outage, or when two servers' clocks differ.
    elapsed = max(0, ms_between(since, now))
    lag = 0 if think_ms is None else max(0, elapsed - think_ms)
    return elapsed - min(lag, LAG_ALLOWANCE_MS)


@dataclass(frozen=True)
class TimeControl:
    minutes: int
    increment_seconds: int

    @classmethod
    def parse(cls, text: str) -> "TimeControl":
        """Read `5+3`, five minutes each and three more seconds with every move, or `3d`."""
        if text.endswith("d"):
            return cls(int(text[:-1]) * 24 * 60, 0)
        minutes, increment = text.split("+")
        return cls(int(minutes), int(increment))

    @property
    def initial_ms(self) -> int:
        return self.minutes * 60_000

    @property
    def increment_ms(self) -> int:
        return self.increment_seconds * 1000


@dataclass(frozen=True)
class Clock:
    """Both sides' time as it stood at `since`, and whose has been running from then."""

    x_ms: int
    o_ms: int
    running: Mark | None
    since: datetime

    def remaining_ms(self, mark: Mark, now: datetime) -> int:
        spent = spent_ms(self.since, now) if mark is self.running else 0
        return max(0, self._banked_ms(mark) - spent)

    def starts_in_ms(self, now: datetime) -> int:
        """How much longer the running side's time stands still, as it can after an outage."""
        return max(0, ms_between(now, self.since)) if self.running else 0

    @property
    def flag_falls_at(self) -> datetime | None:
        """When the running side has lost, even if a move is still on the wire."""
        if self.running is None:
            return None
        return self.since + timedelta(milliseconds=self._banked_ms(self.running) + LAG_ALLOWANCE_MS)

    def charged(
        self, now: datetime, *, increment_ms: int = 0, think_ms: int | None = None
    ) -> "Clock":
        """The clock stopped at `now`, with the running side's time taken and increment added."""
        if self.running is None:
            return replace(self, since=now)
        spent = spent_ms(self.since, now, think_ms)
        left = max(0, self._banked_ms(self.running) - spent) + increment_ms
        x_ms, o_ms = (left, self.o_ms) if self.running is Mark.X else (self.x_ms, left)
        return Clock(x_ms, o_ms, None, now)

    def _banked_ms(self, mark: Mark) -> int:
        return self.x_ms if mark is Mark.X else self.o_ms
