"""Which puzzle each day has."""

from datetime import date, timedelta
from itertools import pairwise

import pytest

from games.training.puzzles.schedule import Schedule, number_of

MONDAY = date(2027, 2, 8)
UPGRADED = Schedule(graded_from=MONDAY)


def days_from(first, count):
    return [first + timedelta(days) for days in range(count)]


def shortest_repeat(schedule, days):
    last_set, gaps = {}, []
    for day in days:
        key = schedule.puzzle_on(day).id
        if key in last_set:
            gaps.append((day - last_set[key]).days)
        last_set[key] = day
    return min(gaps)


def test_numbers_count_the_days_from_a_first_that_never_moves():
    days = [date(2026, 12, 24), date(2026, 12, 25), date(2027, 1, 1), date(2030, 1, 1)]
    assert list(map(number_of, days)) == [None, 1, 8, 1104]


@pytest.mark.parametrize("schedule", [Schedule(), UPGRADED])
def test_each_day_of_every_week_is_harder_than_the_last(schedule):
    for monday in days_from(MONDAY, 3653)[::7]:
        week = list(map(schedule.puzzle_on, days_from(monday, 7)))
        assert all(a.rating < b.rating and a.length <= b.length for a, b in pairwise(week)), monday
        assert (week[0].length, week[-1].length) == (2, 5)


def test_no_puzzle_comes_twice_in_a_year():
    assert shortest_repeat(Schedule(), days_from(MONDAY, 3653)) > 366


def test_nor_within_nine_months_whichever_week_a_site_was_upgraded_in():
    for monday in days_from(MONDAY, 480)[::7]:
        days = days_from(monday - timedelta(480), 2 * 480)
        assert shortest_repeat(Schedule(monday), days) > 274, monday


@pytest.mark.parametrize(
    ("day", "key"),
    [("2026-12-25", "9a3a9d0e"), ("2027-01-02", "9e6e455b"), ("2027-02-07", "ae0e8d37")],
)
def test_an_upgraded_site_keeps_the_puzzles_that_it_had_set(day, key):
    assert UPGRADED.puzzle_on(date.fromisoformat(day)).id == key


def test_a_new_site_sets_the_same_puzzles_in_every_release():
    """Links and attempts name a day, so a change to the bands needs a date to start from."""
    week = [Schedule().puzzle_on(day).id for day in days_from(MONDAY, 7)]
    assert week == [
        "879665b3",
        "25d25de6",
        "1e79f545",
        "730a1b12",
        "aacfb92c",
        "1bd9a8f0",
        "33789bc2",
    ]


@pytest.mark.parametrize("day", [date.min, date.max])
def test_any_date_has_one(day):
    assert {Schedule().puzzle_on(day).goal, UPGRADED.puzzle_on(day).goal} == {"win"}
