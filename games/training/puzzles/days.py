"""The player's own date. A moment's time zone is the player's wherever puzzles ask for a day."""

from datetime import UTC, date, datetime, timedelta, timezone

DAY = timedelta(days=1)
#: A daily puzzle that is in hand at midnight still counts for this long.
GRACE = timedelta(hours=1)
#: The world's time zones, in minutes ahead of UTC.
WESTMOST, EASTMOST = -12 * 60, 14 * 60


def at_offset(moment: datetime, minutes: int) -> datetime:
    """The moment in the time zone this far ahead of UTC, or in the nearest that the world has."""
    return moment.astimezone(timezone(timedelta(minutes=min(max(minutes, WESTMOST), EASTMOST))))


def offset_of(moment: datetime) -> int:
    return (moment.utcoffset() or timedelta()) // timedelta(minutes=1)


def utc_day(moment: datetime) -> date:
    return moment.astimezone(UTC).date()


def still_counts(day: date, now: datetime) -> bool:
    return day >= (now - GRACE).date()


def earliest_day_in_play(now: datetime) -> date:
    """The first day whose puzzle still counts for a streak somewhere in the world."""
    return (at_offset(now, WESTMOST) - GRACE).date()


def latest_day_begun(now: datetime) -> date:
    """The last day whose puzzle is out somewhere in the world."""
    return at_offset(now, EASTMOST).date()
