"""Keeping a player's exercises. Doing any of these twice is the same as doing it once."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.db.models import Case, When
from django.utils.translation import gettext_lazy as _

from games.ai.review import Grade, MoveReview, Verdict
from games.base.refusals import Refusal, RefusalError
from games.models import Game, OwnExercise, Player, Review
from games.players.actions.players import lock_actor, lock_players
from games.training import limits
from games.training.practice import schedule

_CONTENT = ("win_length", "faults", "best_line")


@transaction.atomic
def keep_exercises(game: Game, found: Iterable[OwnExercise], now: datetime) -> None:
    """Keep those at its players' own moves. One that an earlier review found keeps its schedule."""
    bots = {pk for pk, player in lock_players(*game.player_ids).items() if player.is_bot}
    # A player may have signed in, or left, while the review ran.
    game = Game.objects.get(pk=game.pk)
    earlier = {exercise.ply: exercise for exercise in game.exercises.all()}
    for exercise in found:
        if not (player_id := game.author_of(exercise.ply)) or player_id in bots:
            continue
        if kept := earlier.pop(exercise.ply, None):
            _revise(kept, exercise)
        else:
            exercise.player_id, exercise.due_at = player_id, now
            exercise.save()
    game.exercises.filter(ply__in=earlier).delete()
    for player_id in game.player_ids:
        _trim(player_id)


@contextmanager
def exercise_attempt(player: Player, exercise_id: int, now: datetime) -> Iterator[OwnExercise]:
    """The exercise with its present try, which is saved, and reschedules it once it is scored."""
    with transaction.atomic():
        lock_actor(player.pk)
        if not (exercise := player.exercises.filter(pk=exercise_id).first()):
            raise RefusalError(Refusal.NOT_FOUND, _("This exercise has just been removed."))
        exercise.renew_try(now)
        was_scored = exercise.score is not None
        yield exercise
        if exercise.score is not None and not was_scored:
            _reschedule(exercise, exercise.score, now)
        exercise.save()


def move_exercises(guest: Player, account: Player) -> None:
    """Give an account its guest's exercises. Both are locked."""
    guest.exercises.update(player=account)
    _trim(account.pk)


def _revise(kept: OwnExercise, found: OwnExercise) -> None:
    if kept.win_length != found.win_length or kept.faults != found.faults:
        kept.line = ""  # its moves may no longer be right
    for field in _CONTENT:
        setattr(kept, field, getattr(found, field))
    kept.save()


def _reschedule(exercise: OwnExercise, score: float, now: datetime) -> None:
    days = schedule.next_interval(exercise.interval_days, score)
    if days is None:
        exercise.due_at = None
    else:
        exercise.interval_days, exercise.due_at = days, schedule.due_after(days, now)


def _trim(player_id: int) -> None:
    """Past the limit, the mastered ones go first, and then those of the oldest games."""
    is_mastered = Case(When(due_at=None, then=1), default=0)
    own = OwnExercise.objects.filter(player=player_id)
    ranked = own.order_by(is_mastered, "-game__finished_at", "-game__created_at", "game", "ply")
    if surplus := list(ranked.values_list("pk", flat=True)[limits.EXERCISES.most :]):
        own.filter(pk__among=surplus).delete()


def exercises_in(game: Game, moves: Sequence[MoveReview]) -> Iterator[OwnExercise]:
    """Both sides' exercises, unsaved and with no player. Each copies from the review."""
    missed = Review.objects.filter(game=game).values_list("missed_wins", flat=True).first()
    win_lengths = {ply: length for ply, _side, length in missed or []}
    for ply, move in enumerate(moves):
        if ply in win_lengths:
            yield OwnExercise(game=game, ply=ply, win_length=win_lengths[ply])
        elif move.played.grade is Grade.BLUNDER and not move.best.grade:
            faults = {one.move: [one.grade, _reply_to(one)] for one in move.options if one.grade}
            best_line = " ".join(move.line)
            yield OwnExercise(game=game, ply=ply, faults=faults, best_line=best_line)


def _reply_to(fault: Verdict) -> str | None:
    line = fault.explanation.line if fault.explanation else ()
    return line[1] if len(line) > 1 else None
