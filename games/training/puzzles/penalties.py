"""The puzzles that the computer's help on another page would give away."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from django.utils.translation import gettext_lazy as _

from games.engine import Position
from games.models import Player
from games.play.fair_play import gives_away
from games.play.price import Penalty
from games.training.puzzles.actions import note_solution
from games.training.puzzles.days import days_in_play
from games.training.puzzles.exercise import Exercise, Source
from games.training.puzzles.queries.exercises import daily
from games.training.puzzles.queries.standing import attempt_at, next_rated

_WARNINGS = {
    Source.DAILY: _("Help here gives away a daily puzzle, which then cannot add to your streak."),
    Source.RATED: _("Help here gives away your rated puzzle, which then counts as failed."),
}


def penalties_for_puzzles(
    player: Player | None, positions: Sequence[Position], now: datetime
) -> list[Penalty]:
    # The days of every time zone, since a player can change theirs.
    exercises = [*map(daily, days_in_play(now)), next_rated(player, now)]
    return [
        Penalty(one.key, _WARNINGS[one.source], partial(note_solution, exercise=one, now=now))
        for one in exercises
        if gives_away(one.history, positions) and _can_still_earn(player, one)
    ]


def _can_still_earn(player: Player | None, exercise: Exercise) -> bool:
    attempt = attempt_at(player, exercise)
    if exercise.source is Source.DAILY:
        return not (attempt.revealed or attempt.streak_day)
    return attempt.score is None
