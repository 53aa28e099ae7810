"""When a game was played, as a record's tags give it."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time

from games.engine.records import Record

#: Year first. Any other order could be read in two ways.
_DATE = re.compile(r"(19[7-9]\d|2\d{3})[-./](\d\d?)[-./](\d\d?)(?!\d)")
#: At this hour, nearly every time zone has the same date.
_NOON = time(12)


def date_tags(moment: datetime, tags: Mapping[str, str]) -> dict[str, str]:
    """What `tags` need to give this moment. A `Date` that they have stays as it was written."""
    day = f"{moment:%Y.%m.%d}"
    dated = {"Date": tags.get("Date") or day, "UTCTime": f"{moment:%H:%M:%S}"}
    return dated | ({"UTCDate": day} if dated["Date"] != day or "UTCDate" in tags else {})


def times_played(records: Sequence[Record], now: datetime) -> list[datetime]:
    """Each game's time, to the second and never ahead. One with no date takes its neighbour's."""
    stated = [_stated_time(record.tags) for record in records]
    moment, moments = next(filter(None, stated), now), []
    for own in stated:
        moment = own or moment
        moments.append(min(moment, now).replace(microsecond=0))
    return moments


def _stated_time(tags: Mapping[str, str]) -> datetime | None:
    found = _DATE.match(tags.get("UTCDate") or tags.get("Date", ""))
    clock = _NOON
    with suppress(ValueError):
        clock = time.fromisoformat(tags.get("UTCTime") or tags.get("Time", ""))
    with suppress(ValueError):
        return found and datetime.combine(date(*map(int, found.groups())), clock, UTC)
    return None
