"""The days whose puzzles a player has solved."""

from datetime import date
from enum import StrEnum

from games.models import Player


class Solved(StrEnum):
    ON_TIME = "on-time"
    LATE = "late"  # so it is in no streak


def solved_days(player: Player | None, first: date, last: date) -> dict[date, Solved]:
    if not player:
        return {}
    attempts = player.puzzle_attempts.filter(solved_day__range=(first, last))
    rows = list(attempts.values_list("solved_day", "streak_day"))
    # A new collection can give a day a second puzzle.
    late = {day: Solved.LATE for day, _streak_day in rows if day}
    return late | {day: Solved.ON_TIME for _day, day in rows if day}
