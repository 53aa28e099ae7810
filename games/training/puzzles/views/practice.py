"""The list of a player's own exercises. Each is solved on a puzzle's page."""

from collections.abc import Iterable

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.base.refusals import RefusalError
from games.models import Game, OwnExercise, Player
from games.play import fair_play
from games.players.identity import current_player
from games.study.reviews.queries import reviewed_moves
from games.training.practice.queries import exercises_of, in_turn, next_due, tally
from games.training.practice.schedule import TO_MASTER, successes
from games.training.puzzles.exercise import Source
from games.training.puzzles.queries.exercises import own
from games.training.puzzles.views.local_time import local_now

A_PAGE = 20


@require_safe
def practice(request: HttpRequest) -> HttpResponse:
    """The list of exercises. With `game`, it goes to that game's for as long as any is due."""
    player, now, game_id = current_player(request), local_now(request), game_asked_for(request)
    exercises = exercises_of(player, game_id)
    if game_id and (due := next_due(exercises, now)):
        return redirect(f"{due.get_absolute_url()}?game={game_id}")
    page = Paginator(in_turn(exercises, now), A_PAGE).get_page(request.GET.get("page"))
    games = Game.objects.of(player.pk) if player else Game.objects.none()
    game = games.filter(pk=game_id).first() if game_id else None
    context = {
        "source": Source.OWN,
        "is_of_one_game": bool(game_id),
        "has_games": games.exists(),
        "game": game,
        "is_reviewed": bool(game and len(reviewed_moves(game)) == game.ply),
        "refusal": _refusal_of(player, page),
        "tally": tally(exercises, now),
        "page": page,
        "rows": [
            (one, one.is_due(now), one.days_to_wait(now), successes(one.interval_days))
            for one in page
        ],
        "to_master": TO_MASTER,
    }
    return render(request, "training/practice.html", context)


def _refusal_of(player: Player | None, exercises: Iterable[OwnExercise]) -> RefusalError | None:
    """To list a move as a fault is help with its position."""
    try:
        if positions := [own(exercise).position for exercise in exercises]:
            fair_play.require_help_allowed(player, positions)
    except RefusalError as refusal:
        return refusal
    return None


@require_safe
def next_exercise(request: HttpRequest) -> HttpResponse:
    due = next_due(exercises_of(current_player(request)), local_now(request))
    return redirect(due or "practice")


def game_asked_for(request: HttpRequest) -> str | None:
    """Text that no game could have as its id is ignored."""
    game_id = request.GET.get("game", "")
    return game_id if game_id.isascii() and game_id.isalnum() else None
