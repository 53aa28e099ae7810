"""The home page: one way in for a newcomer, and for anyone else what awaits them today."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import Game, PaceName, Player
from games.play.views.guide import ways_to_start
from games.players.identity import current_player
from games.results.queries.opponents import beaten_by, next_opponent
from games.results.queries.solo import solo_standing
from games.results.queries.statistics import ratings_of
from games.study.insights.report import FEWEST_GAMES
from games.training.practice.queries import due_count
from games.training.puzzles.queries.exercises import daily
from games.training.puzzles.queries.standing import attempt_at, standing_of
from games.training.puzzles.views.local_time import local_now


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player, context = current_player(request), ways_to_start(request) | {"lists_turns": True}
    if player and _has_played(player):
        context["today"] = _today(player, local_now(request))
    return render(request, "home/home.html", context)


def _has_played(player: Player) -> bool:
    """A visit to the lobby makes a guest too."""
    return (
        player.plays_by_days
        or Game.objects.of(player.pk).exclude(moves="").exists()
        or player.puzzle_attempts.exists()
    )


def _today(player: Player, now: datetime) -> dict[str, object]:
    puzzle = daily(now.date())
    ratings = ratings_of(player)
    results = Game.objects.of(player.pk).exclude(result="")
    return {
        "now": now,
        "opponent": next_opponent(beaten_by(player)),
        "puzzle": puzzle,
        "attempt": attempt_at(player, puzzle),
        "streak": standing_of(player, now).streak,
        "practice": due_count(player, now),
        "solo": solo_standing(player),
        "live": ratings.get(PaceName.LIVE),
        "days": ratings.get(PaceName.DAYS),
        "has_insights": results[:FEWEST_GAMES].count() == FEWEST_GAMES,
    }
