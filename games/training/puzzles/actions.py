"""Trying puzzles. Doing any of these twice is the same as doing it once."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict
from datetime import date, datetime

from django.db import transaction

from games.models import LearntRating, Player, PuzzleAttempt, PuzzleRating
from games.models.progress import Attempt
from games.players.actions.players import lock_actor
from games.ratings.glicko import Glicko
from games.training.practice.actions import exercise_attempt
from games.training.puzzles import days
from games.training.puzzles.difficulty import PUZZLE_DEVIATION, Difficulty, can_teach
from games.training.puzzles.exercise import Exercise

#: A daily puzzle's wrong moves are counted up to this many, so that its row stays small.
MOST_MISSES = 200


def note_right_move(
    player: Player, exercise: Exercise, line: Sequence[str], now: datetime, is_unseen: bool = False
) -> None:
    """Store a right move. `line` is the whole try, up to the reply, and `now` is local.

    `is_unseen` is a device's word that the solution had not been shown when the move was made.
    """
    with _attempt(player, exercise, now) as attempt:
        attempt.line = " ".join(line)
        if not exercise.is_solved_by(line):
            return
        attempt.solved_at = attempt.solved_at or now
        _score(attempt, 0.5 if attempt.hinted else 1)
        if (
            exercise.day
            and isinstance(attempt, PuzzleAttempt)
            and (is_unseen or not attempt.revealed)
        ):
            _mark_day(attempt, exercise.day, now)


def note_wrong_move(player: Player, exercise: Exercise, now: datetime, try_id: str = "") -> None:
    with _attempt(player, exercise, now) as attempt:
        _score(attempt, 0)
        if exercise.day and isinstance(attempt, PuzzleAttempt) and not attempt.solved_at:
            _count(attempt, [try_id], [])


def note_hint(player: Player, exercise: Exercise, now: datetime, ply: int = 0) -> None:
    """Store a hint. Another at the same `ply` of the solution tells nothing new."""
    with _attempt(player, exercise, now) as attempt:
        attempt.hinted = True
        if exercise.day and isinstance(attempt, PuzzleAttempt) and not attempt.solved_at:
            _count(attempt, [], [ply])


def note_solution(player: Player, exercise: Exercise, now: datetime) -> None:
    with _attempt(player, exercise, now) as attempt:
        attempt.revealed = True
        _score(attempt, 0)


def move_attempts(guest: Player, account: Player) -> None:
    """Give an account its guest's attempts, rating it on the new puzzles. Both are locked."""
    for attempt in guest.puzzle_attempts.order_by("started_at", "pk"):
        own = account.puzzle_attempts.filter(puzzle=attempt.puzzle).first()
        if own and own.score is not None:
            _add_attempt(own, attempt)
            own.save()
        else:
            if own:
                _count(attempt, own.misses, own.hints)
                own.delete()
            attempt.player = account
            _rate(attempt)
            attempt.save()
    for model in PuzzleAttempt, PuzzleRating:
        model.objects.filter(player=guest).delete()


def _add_attempt(kept: PuzzleAttempt, other: PuzzleAttempt) -> None:
    if not kept.solved_day:
        _count(kept, other.misses, other.hints)
        kept.solved_day = other.solved_day
    if not kept.streak_day:
        kept.streak_day, kept.utc_offset = other.streak_day, other.utc_offset
    kept.solved_at = kept.solved_at or other.solved_at
    kept.revealed |= other.revealed


def _count(attempt: PuzzleAttempt, misses: list[str] | None, hints: list[int] | None) -> None:
    if attempt.misses is None or attempt.hints is None or misses is None or hints is None:
        attempt.misses = attempt.hints = None
    else:
        attempt.misses = list(dict.fromkeys(attempt.misses + misses))[:MOST_MISSES]
        attempt.hints = sorted({*attempt.hints, *hints})


def _attempt(player: Player, exercise: Exercise, now: datetime) -> AbstractContextManager[Attempt]:
    if exercise.own:
        return exercise_attempt(player, exercise.own.pk, now)
    return _puzzle_attempt(player, exercise, now)


@contextmanager
def _puzzle_attempt(player: Player, exercise: Exercise, now: datetime) -> Iterator[PuzzleAttempt]:
    with transaction.atomic():
        lock_actor(player.pk)
        attempt, _ = player.puzzle_attempts.get_or_create(
            puzzle=exercise.key, defaults={"puzzle_rating": exercise.rating, "started_at": now}
        )
        was_scored = attempt.score is not None
        yield attempt
        if not was_scored:
            _teach(attempt, now)
            _rate(attempt)
        attempt.save()


def _score(attempt: Attempt, score: float) -> None:
    if attempt.score is None:
        attempt.score = score


def _mark_day(attempt: PuzzleAttempt, day: date, now: datetime) -> None:
    attempt.solved_day = day
    if days.still_counts(day, now) and not attempt.streak_day:
        attempt.streak_day, attempt.utc_offset = day, days.offset_of(now)


def _teach(attempt: PuzzleAttempt, now: datetime) -> None:
    """Correct the puzzle's rating, by the solver's as it stood before this result."""
    if attempt.score is None or attempt.puzzle_rating is None:
        return
    solver = PuzzleRating.objects.get_or_create(player=attempt.player)[0].glicko
    met_elsewhere = attempt.player.puzzle_attempts.filter(puzzle__endswith=f":{attempt.puzzle}")
    if not can_teach(solver) or met_elsewhere.exists():
        return
    row, _ = LearntRating.objects.select_for_update().get_or_create(
        puzzle=attempt.puzzle, defaults=asdict(Difficulty.estimated(attempt.puzzle_rating))
    )
    before = Difficulty(row.rating, row.deviation, row.earlier_rating, row.changed_on)
    after = before.after_try(solver, attempt.score, days.utc_day(now))
    LearntRating.objects.filter(pk=row.pk).update(**asdict(after))


def _rate(attempt: PuzzleAttempt) -> None:
    if attempt.score is None or attempt.puzzle_rating is None:
        return
    before = PuzzleRating.objects.get_or_create(player=attempt.player)[0].glicko
    after = before.after_games([(Glicko(attempt.puzzle_rating, PUZZLE_DEVIATION), attempt.score)])
    PuzzleRating.objects.filter(player=attempt.player).update(**asdict(after))
    attempt.rating_change = round(after.rating) - round(before.rating)
