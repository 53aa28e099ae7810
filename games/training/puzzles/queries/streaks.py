"""Runs of daily puzzles, each solved on its own day."""

from collections.abc import Iterator
from datetime import date, datetime
from itertools import chain
from typing import NamedTuple

from games.models import Player
from games.training.puzzles.days import DAY, at_offset

FIRST_BATCH = 30


class _Solve(NamedTuple):
    day: date
    utc_offset: int
    at: datetime

    def leads_to(self, day: date, moment: datetime) -> bool:
        """Whether a streak is unbroken then. A day that a change of time zone skips is no gap."""
        return day <= self.day + DAY or at_offset(moment, self.utc_offset).date() <= self.day + DAY


def current_streak(player: Player, now: datetime) -> int:
    """The run that the next daily puzzle would add to. `now` is in the player's time zone."""
    solves = _solves_of(player)
    latest = next(solves, None)
    if not latest or not latest.leads_to(now.date(), now):
        return 0
    return next(_runs(chain([latest], solves)))


def longest_streak(player: Player) -> int:
    """The most daily puzzles that a player has ever solved in a row. It reads a row for each."""
    return max(_runs(_solves_of(player)))


def _runs(solves: Iterator[_Solve]) -> Iterator[int]:
    days: set[date] = set()
    later = None
    for solve in solves:
        if later and not solve.leads_to(later.day, later.at):
            yield len(days)
            days = set()
        days.add(solve.day)
        later = solve
    yield len(days)


def _solves_of(player: Player) -> Iterator[_Solve]:
    """The latest first, in growing batches, since a streak seldom goes back far."""
    counted = player.puzzle_attempts.filter(streak_day__isnull=False).order_by("-streak_day", "pk")
    rows = counted.values_list("streak_day", "utc_offset", "solved_at")
    start, end = 0, FIRST_BATCH
    while True:
        yield from map(_Solve._make, batch := list(rows[start:end]))
        if len(batch) < end - start:
            return
        start, end = end, 10 * end
