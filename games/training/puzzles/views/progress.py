"""Where a player stands with a puzzle. Its page and every answer carry the whole of this."""

from dataclasses import asdict
from datetime import date, datetime

from django.utils.translation import gettext as _

from games.models import OwnExercise, Player, PuzzleAttempt
from games.models.progress import Attempt
from games.training.practice.queries import exercises_of, tally
from games.training.practice.schedule import TO_MASTER, successes
from games.training.puzzles.days import DAY, GRACE, latest_day_begun, still_counts
from games.training.puzzles.exercise import Exercise
from games.training.puzzles.queries.solved_days import solved_days
from games.training.puzzles.queries.standing import attempt_now, standing_of
from games.training.puzzles.queries.streaks import current_streak

DAYS_IN_STRIP = 7


def progress_of(player: Player | None, exercise: Exercise, now: datetime) -> dict[str, object]:
    attempt, standing = attempt_now(player, exercise, now), asdict(standing_of(player, now))
    progress = attempt_facts(attempt) | {
        "standing": standing,
        # Until then they would be a hint.
        "themes": list(exercise.themes) if attempt.is_finished else [],
        "terms": _terms(exercise, attempt, now),
    }
    if exercise.day:
        progress["recent"] = recent_days(player, now, standing["streak"])
    if isinstance(attempt, OwnExercise):
        standing |= asdict(tally(exercises_of(player), now))
        progress["daysToWait"] = attempt.days_to_wait(now)
    return progress


def attempt_facts(attempt: Attempt) -> dict[str, object]:
    at_puzzle = attempt if isinstance(attempt, PuzzleAttempt) else PuzzleAttempt()
    return {
        "line": attempt.line.split(),
        "isScored": attempt.score is not None,
        "isSolved": attempt.solved_at is not None,
        "isRevealed": attempt.revealed,
        "ratingChange": at_puzzle.rating_change,
        "inStreak": at_puzzle.streak_day is not None,
        "inCalendar": at_puzzle.solved_day is not None,
        "misses": at_puzzle.misses,
        "hints": at_puzzle.hints,
    }


def recent_days(player: Player | None, now: datetime, streak: int) -> dict[str, object]:
    """The last week's solved days, and the streak that they end, for a device to carry on from."""
    if player and not streak:  # yesterday's puzzle may still mend it
        streak = current_streak(player, now - GRACE)
    solved = solved_days(player, now.date() - (DAYS_IN_STRIP - 1) * DAY, latest_day_begun(now))
    return {"days": {str(day): how for day, how in solved.items()}, "streak": streak}


def _terms(exercise: Exercise, attempt: Attempt, now: datetime) -> str:
    """What the puzzle can still earn."""
    if isinstance(attempt, OwnExercise):
        return _practice_terms(attempt)
    if exercise.day and isinstance(attempt, PuzzleAttempt):
        return _daily_terms(exercise.day, attempt, now)
    if exercise.theme:
        return _("It is not rated, since you know its theme.")
    if attempt.score is not None:
        return _("You have had your rated try. Another changes nothing.")
    if attempt.hinted:
        return _("You have had a hint, so solving it scores half.")
    return _("Your first try is rated. With a hint, it scores half.")


def _practice_terms(exercise: OwnExercise) -> str:
    counts = {"done": successes(exercise.interval_days), "needed": TO_MASTER}
    if not exercise.due_at:
        return _("You have mastered this one, so it does not come back.")
    if exercise.score is not None:
        return _("Mastery: %(done)d of %(needed)d. Another try counts once it is due.") % counts
    if exercise.hinted:
        return _("Mastery: %(done)d of %(needed)d. A hint or a near miss adds nothing.") % counts
    return _("Mastery: %(done)d of %(needed)d. A right first try with no hint adds one.") % counts


def _daily_terms(day: date, attempt: PuzzleAttempt, now: datetime) -> str:
    is_past = day < now.date()
    if is_past and (attempt.is_finished or not still_counts(day, now)):
        return _("This day has gone. Choose Daily for today’s puzzle.")
    if is_past:
        return _("This is yesterday’s puzzle. It counts for your streak until one o’clock.")
    if attempt.streak_day:
        return _("This one is in your streak. The puzzle changes at midnight.")
    if attempt.revealed:
        return _(
            "You have seen the solution, so this one does not count. "
            "The puzzle changes at midnight."
        )
    return _(
        "Solve it without seeing the solution to add to your streak. A new one comes at midnight."
    )
