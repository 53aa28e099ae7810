"""The puzzles' own ratings: the miner's estimates, corrected by players' results."""

from datetime import datetime

from django.db.models import QuerySet

from games.ai.puzzles import Puzzle, shipped_puzzles
from games.models import LearntRating
from games.training.puzzles.days import utc_day
from games.training.puzzles.difficulty import Difficulty

_FIELDS = ("puzzle", "rating", "deviation", "earlier_rating", "changed_on")


def puzzle_ratings(now: datetime) -> dict[str, int]:
    """The rating of every shipped puzzle, by id."""
    learnt = _learnt(LearntRating.objects.all(), now)
    return {key: learnt.get(key, puzzle.rating) for key, puzzle in shipped_puzzles().items()}


def rating_of_puzzle(puzzle: Puzzle, now: datetime) -> int:
    return _learnt(LearntRating.objects.filter(puzzle=puzzle.id), now).get(puzzle.id, puzzle.rating)


def _learnt(rows: QuerySet[LearntRating], now: datetime) -> dict[str, int]:
    day = utc_day(now)
    return {
        key: round(Difficulty(*rest).shown_on(day)) for key, *rest in rows.values_list(*_FIELDS)
    }
