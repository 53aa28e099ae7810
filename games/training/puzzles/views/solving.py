"""The requests of a page on which a puzzle is being solved: a move, a hint, or the solution.

Each names the line that the page shows. That may be any earlier point of the stored line, so
a request that is sent twice gets the same answer, and a puzzle can be played again.
"""

import re
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import TypeVar

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.ai import puzzles
from games.ai.puzzles import Goal
from games.ai.review import Grade
from games.base.refusals import Refusal, RefusalError
from games.base.responses import json_view
from games.engine import Move, Position, RulesError
from games.models import OwnExercise
from games.play import fair_play
from games.play.search_pool import Priority, pool
from games.players.identity import asker_of, count_request, current_player, ensure_player
from games.study.reviews.explanations import sentence
from games.study.reviews.queries import reviewed_moves
from games.training import limits
from games.training.puzzles import actions
from games.training.puzzles.exercise import Exercise, Source, Task
from games.training.puzzles.queries.exercises import find_exercise
from games.training.puzzles.queries.standing import attempt_now
from games.training.puzzles.views.local_time import local_now, time_on_device, time_played
from games.training.puzzles.views.progress import progress_of

T = TypeVar("T")
Answer = dict[str, object]


def _puzzle_request(
    step: Callable[[HttpRequest, Exercise, list[str], Position], Answer],
) -> Callable[[HttpRequest, str], HttpResponse]:
    """Make a view of a step, which is given the exercise, the page's line and its position."""

    @require_POST
    @json_view
    def view(request: HttpRequest, slug: str) -> object:
        exercise, line, position = _where_the_page_is(request, slug)
        if exercise.source is Source.OWN:  # a player can make one of any position, by importing it
            fair_play.require_help_allowed(current_player(request), [position])
        answer = step(request, exercise, line, position)
        return answer | progress_of(current_player(request), exercise, local_now(request))

    return view


@_puzzle_request
def move(request: HttpRequest, exercise: Exercise, line: list[str], position: Position) -> Answer:
    try:
        played = Move.parse(request.POST.get("move", ""))
        position.play(played)
    except RulesError as error:
        raise RefusalError(
            Refusal.ILLEGAL, _("That cannot be played: %(cause)s."), cause=error.cause
        ) from None
    if exercise.own and exercise.task is Task.IMPROVE:
        return _grade(request, exercise, exercise.own, str(played))
    judgement = _solve(request, partial(puzzles.judge, position, played, Goal(exercise.task)))
    reply = [str(judgement.reply)] if judgement.reply else []
    player, now = ensure_player(request), time_played(request)
    if judgement.is_right:
        # The solution may have been looked at elsewhere while this move waited for a link.
        is_unseen = "unseen" in request.POST
        actions.note_right_move(player, exercise, [*line, str(played), *reply], now, is_unseen)
    else:
        actions.note_wrong_move(player, exercise, now, _try_id(request, line, played))
    return {"isRight": judgement.is_right, "moves": reply}


@_puzzle_request
def hint(request: HttpRequest, exercise: Exercise, line: list[str], position: Position) -> Answer:
    if exercise.own and exercise.task is Task.IMPROVE:
        moves = _hint_from_review(exercise.own, position)
    else:
        moves = _solve(request, partial(puzzles.hint, position, Goal(exercise.task)))
    actions.note_hint(ensure_player(request), exercise, time_played(request), len(line))
    return {"moves": list(map(str, moves))}


@_puzzle_request
def solution(
    request: HttpRequest, exercise: Exercise, _line: list[str], position: Position
) -> Answer:
    if exercise.own and exercise.task is Task.IMPROVE:
        moves = list(map(Move.parse, exercise.own.best_line.split()))
    else:
        moves = _solve(request, partial(puzzles.solution, position, Goal(exercise.task)))
    actions.note_solution(ensure_player(request), exercise, time_played(request))
    return {"moves": list(map(str, moves))}


def _try_id(request: HttpRequest, line: list[str], played: Move) -> str:
    """The page names each move, to tell one that is played again from one that is sent again."""
    named = request.POST.get("try", "")
    return named if re.fullmatch("[A-Za-z0-9]{12}", named) else f"{len(line)} {played}"


def _grade(request: HttpRequest, exercise: Exercise, own: OwnExercise, played: str) -> Answer:
    """A near miss tells as much as a hint. A move that the review left in doubt costs nothing."""
    player, now = ensure_player(request), time_played(request)
    if played not in own.faults:
        actions.note_right_move(player, exercise, [played], now)
        return {"isRight": True, "moves": []}
    grade, reply = own.faults[played]
    if grade in (Grade.MISTAKE, Grade.BLUNDER):
        actions.note_wrong_move(player, exercise, now)
    elif grade == Grade.INACCURACY:
        actions.note_hint(player, exercise, now)
    why = _why_not(own, exercise.position, played)
    return {"isRight": False, "moves": [reply] if reply else [], "grade": grade, "why": why}


def _why_not(own: OwnExercise, position: Position, played: str) -> str | None:
    """What the game's review says of a move. A review that is being made again says nothing yet."""
    for move in reviewed_moves(own.game)[own.ply : own.ply + 1]:
        for option in move.options:
            if option.move == played and option.explanation:
                return sentence(position, option.explanation, mover=None)
    return None


def _hint_from_review(own: OwnExercise, position: Position) -> list[Move]:
    # The move of the game would fool nobody.
    decoys = [Move.parse(one) for one in sorted(own.faults) if one != own.played]
    return puzzles.with_decoy(position, Move.parse(own.best_line.split()[0]), decoys)


def _where_the_page_is(request: HttpRequest, slug: str) -> tuple[Exercise, list[str], Position]:
    count_request(request, limits.ANSWERS)
    player, line = current_player(request), request.POST.get("line", "").split()
    now = local_now(request)
    # A device that is offline goes by its own date, even if that is ahead.
    latest = max(now, time_on_device(request), key=datetime.date)
    exercise = find_exercise(slug, player, latest)
    if len(line) % 2 or line != attempt_now(player, exercise, now).line.split()[: len(line)]:
        raise RefusalError(
            Refusal.STALE, _("This puzzle has moved on elsewhere. Reload it to carry on.")
        )
    position = exercise.position.play(*line)
    if position.outcome:
        raise RefusalError(Refusal.GAME_OVER, _("This puzzle is already solved."))
    return exercise, line, position


def _solve(request: HttpRequest, question: Callable[[], T]) -> T:
    try:
        return pool.submit(question, asker_of(request), Priority.ADVICE).result()
    except puzzles.TooHardError:
        message = _("The computer cannot prove a win that way, nor rule it out. Try another move.")
        raise RefusalError(Refusal.UNPROVEN, message) from None
