"""Finding an exercise in each source."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from functools import cache

from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from games.ai.puzzles import Goal, Puzzle, shipped_puzzles
from games.base.refusals import Refusal, RefusalError
from games.engine import Variant
from games.models import DailySchedule, OwnExercise, Player, PuzzleAttempt
from games.training.practice.queries import exercises_of
from games.training.puzzles.days import DAY
from games.training.puzzles.exercise import Exercise, Source, Task
from games.training.puzzles.queries.ratings import rating_of_puzzle
from games.training.puzzles.schedule import Schedule


def find_exercise(slug: str, player: Player | None, now: datetime) -> Exercise:
    """The exercise that an address names. `now` is in the player's time zone."""
    if puzzle := shipped_puzzles().get(slug):
        return rated(puzzle, rating_of_puzzle(puzzle, now))
    if (day := day_named(slug)) and is_out(day, player, now.date()):
        return daily(day)
    head, _dash, tail = slug.rpartition("-")
    if (puzzle := shipped_puzzles().get(tail)) and head in puzzle.themes:
        return themed(puzzle, head)
    for one in exercises_of(player, head).select_related("game"):
        if str(one) == slug:
            return own(one)
    raise RefusalError(
        Refusal.NOT_FOUND, _("There is no such puzzle, or it comes from another’s game.")
    )


def day_named(slug: str) -> date | None:
    with suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", slug):
            return date.fromisoformat(slug)
    return None


def is_out(day: date, player: Player | None, today: date) -> bool:
    """A puzzle that was begun in a time zone further east stays open."""
    return (
        day <= today or PuzzleAttempt.objects.filter(player=player, puzzle=daily(day).key).exists()
    )


def rated(puzzle: Puzzle, learnt_rating: int | None = None) -> Exercise:
    return Exercise(
        Source.RATED,
        slug=puzzle.id,
        key=puzzle.id,
        variant=puzzle.variant,
        history=tuple(puzzle.moves),
        task=Task(puzzle.goal),
        length=puzzle.length if puzzle.goal is Goal.WIN else None,
        themes=puzzle.themes,
        rating=puzzle.rating if learnt_rating is None else learnt_rating,
    )


@cache
def daily_schedule() -> Schedule:
    """Read once, like the puzzles themselves, since only a migration writes it."""
    stored = DailySchedule.objects.first()
    return Schedule(stored.graded_from) if stored else Schedule()


@receiver(post_migrate)
def _read_the_schedule_again(**kwargs: object) -> None:
    daily_schedule.cache_clear()


def daily(day: date) -> Exercise:
    return daily_in(daily_schedule(), day)


def dailies(first: date, count: int) -> list[Exercise]:
    return [daily(first + ahead * DAY) for ahead in range(count)]


def daily_in(schedule: Schedule, day: date) -> Exercise:
    puzzle = schedule.puzzle_on(day)
    # With the id in the key, a new collection cannot inherit moves made in the old day's puzzle.
    key = f"{day}:{puzzle.id}"
    return replace(rated(puzzle), source=Source.DAILY, slug=str(day), key=key, rating=None, day=day)


def themed(puzzle: Puzzle, theme: str) -> Exercise:
    """A puzzle that was chosen for its theme. That is a hint, so it is not rated."""
    slug, key = f"{theme}-{puzzle.id}", f"theme:{puzzle.id}"
    return replace(rated(puzzle), source=Source.THEME, slug=slug, key=key, rating=None, theme=theme)


def own(stored: OwnExercise) -> Exercise:
    return Exercise(
        Source.OWN,
        slug=str(stored),
        key=str(stored),
        variant=Variant(stored.game.variant),
        history=tuple(stored.game.move_list[: stored.ply]),
        task=Task.WIN if stored.win_length else Task.IMPROVE,
        length=stored.win_length,
        own=stored,
    )
