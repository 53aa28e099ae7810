"""The puzzles' own ratings: the miner's estimates, corrected by players' results."""

from datetime import datetime

from django.db.models import Case, QuerySet, When

from games.ai.puzzles import Puzzle, shipped_puzzles
from games.models import LearntRating
from games.training.puzzles.days import utc_day


def puzzle_ratings(now: datetime) -> dict[str, int]:
    """The rating of every shipped puzzle, by id."""
    learnt = _learnt(LearntRating.objects.all(), now)
    return {key: learnt.get(key, puzzle.rating) for key, puzzle in shipped_puzzles().items()}


def rating_of_puzzle(puzzle: Puzzle, now: datetime) -> int:
    return _learnt(LearntRating.objects.filter(puzzle=puzzle.id), now).get(puzzle.id, puzzle.rating)


def _learnt(rows: QuerySet[LearntRating], now: datetime) -> dict[str, int]:
    # `Difficulty.shown_on`, in the database: choosing a puzzle asks it of every one.
    shown = Case(When(changed_on__lt=utc_day(now), then="rating"), default="earlier_rating")
    return {key: round(rating) for key, rating in rows.values_list("puzzle", shown)}
