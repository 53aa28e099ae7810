"""When an exercise comes back."""

from datetime import datetime, time, timedelta

#: Each first try that is right moves on to the next of these. After the last, it is mastered.
INTERVAL_DAYS = (1, 3, 7, 21)
TO_MASTER = len(INTERVAL_DAYS) + 1
#: An exercise that is done just before midnight is not due again just after it.
LEAST_REST = timedelta(hours=12)


def next_interval(days: int, score: float) -> int | None:
    """The days to wait after a first try. A failure gives 0, and a hint gains nothing."""
    if score < 1:
        return days if score else 0
    return next((longer for longer in INTERVAL_DAYS if longer > days), None)


def due_after(days: int, now: datetime) -> datetime:
    """The start of that day in the time zone of `now`, and tomorrow at the soonest."""
    day = now.date() + timedelta(days=max(days, 1))
    return max(datetime.combine(day, time.min, now.tzinfo), now + LEAST_REST)


def successes(days: int) -> int:
    """How many of the TO_MASTER right tries it took to reach this interval."""
    return sum(interval <= days for interval in INTERVAL_DAYS)
