"""Which puzzle each day has, and its number."""

from bisect import bisect_left
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import NamedTuple

from games.ai.puzzles import Goal, Puzzle, shipped_puzzles

#: The day of daily puzzle 1. Players have sent these numbers, so it never changes.
FIRST_DAY = date(2026, 12, 25)


class Band(NamedTuple):
    length: int
    ratings: range  # the miner's estimates, which are the same on every site


#: From Monday. Each band needs 53 puzzles, so that none comes twice in a year.
WEEK = (
    Band(2, range(870)),
    Band(2, range(870, 1000)),
    Band(3, range(1000, 1120)),
    Band(3, range(1120, 1245)),
    Band(4, range(1245, 1420)),
    Band(5, range(1420, 1580)),
    Band(5, range(1580, 1950)),
)
UNGRADED_LENGTHS = range(2, 5)


def number_of(day: date) -> int | None:
    """An earlier date has a puzzle too, but no number."""
    return (day - FIRST_DAY).days + 1 if day >= FIRST_DAY else None


@dataclass(frozen=True)
class Schedule:
    #: The Monday from which puzzles get harder through the week. Until then they are mixed.
    graded_from: date = date.min

    def puzzle_on(self, day: date) -> Puzzle:
        if day < self.graded_from:
            return _ungraded(day)
        ids = _ids_in(WEEK[day.weekday()])
        # Each band goes on from the id that the mixed order had reached, so as not to repeat it.
        first = bisect_left(ids, _ungraded(self.graded_from).id)
        weeks = (day - self.graded_from).days // len(WEEK)
        return shipped_puzzles()[ids[(first + weeks) % len(ids)]]


def _ungraded(day: date) -> Puzzle:
    puzzles = _ungraded_puzzles()
    return puzzles[day.toordinal() % len(puzzles)]


@cache
def _ungraded_puzzles() -> list[Puzzle]:
    return [one for one in _wins() if one.length in UNGRADED_LENGTHS]


@cache
def _ids_in(band: Band) -> list[str]:
    return [one.id for one in _wins() if one.length == band.length and one.rating in band.ratings]


def _wins() -> list[Puzzle]:
    """In the order of their ids, which are hashes and so shuffle them."""
    return [one for _id, one in sorted(shipped_puzzles().items()) if one.goal is Goal.WIN]
