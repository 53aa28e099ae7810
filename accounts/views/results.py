"""History, profile and leaderboards. The first two show only the visitor's own games."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.achievements import achievements_of
from accounts.forms import HistoryFilters, LeaderboardFilters, valid_choices
from games.base.refusals import Refusal, RefusalError
from games.engine import Variant
from games.models import PaceName, Player
from games.models.creatures import CREATURE_BY_CHOICE
from games.play.actions.delete import delete_game
from games.play.forms import StartForm
from games.play.queries import deletable_game
from games.players.identity import current_player
from games.players.meeting import hidden_from
from games.ratings.glicko import Glicko
from games.results.chart import LineChart
from games.results.queries.history import Entry, HistoryPage, history_page
from games.results.queries.leaderboards import (
    ACTIVE_WITHIN,
    FEWEST_OPPONENTS,
    first_level_with_leaders,
    first_pace_with_leaders,
    own_best_level,
    rating_leaders,
    score_leaders,
)
from games.results.queries.statistics import rating_history, tallies_of


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    player, filters = current_player(request), HistoryFilters(request.GET)
    chosen = valid_choices(filters)
    context = {
        "filters": filters,
        "is_narrowed": any(chosen.values()),
        "page": history_page(player, **chosen) if player else HistoryPage([]),
    }
    return render(request, "accounts/history.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def delete_from_history(request: HttpRequest, game_id: str) -> HttpResponse:
    """Ask, then delete. Its parameters are the history's, to come back to the same page of it."""
    player, history_url = current_player(request), reverse("history", query=request.GET)
    try:
        game = deletable_game(player, game_id)
        assert player
        if request.method == "POST":
            delete_game(player, game_id)
            messages.success(request, _("The game was deleted."))
            return redirect(history_url)
    except RefusalError as refusal:
        if refusal.kind is not Refusal.NOT_FOUND:
            raise
        messages.info(request, str(refusal))  # most likely a second tap, or Back
        return redirect(history_url)
    context = {
        "entry": Entry.of(player, game),
        "holds_best_score": player.best_scores.filter(game=game).exists(),
        "history_url": history_url,
    }
    return render(request, "accounts/delete_game.html", context)


@require_safe
def profile(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {}
    if player := current_player(request):
        # One query for the rows that a player has one of.
        with_rows = Player.objects.select_related("rating", "days_rating", "solo_rating")
        player = with_rows.filter(pk=player.pk).first() or player
        tallies = tallies_of(player)
        # With no rating, the search for rated games would pass over every game.
        points = rating_history(player) if hasattr(player, "rating") else []
        scores = player.best_scores.order_by("-level", "-variant")
        context = {
            "records": tallies,
            "games": sum(tally.games for tally in tallies),
            "wins": sum(tally.wins for tally in tallies),
            "longest": max(tallies, key=lambda tally: tally.best_streak),
            "best_scores": [(CREATURE_BY_CHOICE[score.level], score) for score in scores],
            "rating": player.rating.at(timezone.now()) if hasattr(player, "rating") else Glicko(),
            "days_rating": getattr(player, "days_rating", None),
            "achievements": achievements_of(player),
            "start_form": StartForm.as_last_used(request.session),
            "chart": LineChart([point.rating for point in points]) if points else None,
            "charted_games": len(points) - 1,
            "charted_since": points[0].at if points else None,
        }
    return render(request, "accounts/profile.html", context)


@require_safe
def leaderboards(request: HttpRequest) -> HttpResponse:
    player, now = current_player(request), timezone.now()
    pace, scored = first_pace_with_leaders(now), first_level_with_leaders()
    variant, level = scored or own_best_level(player) or (Variant.STANDARD.value, 1)
    opening = {"pace": pace or PaceName.LIVE.value, "variant": variant, "level": level}
    filters = LeaderboardFilters(opening | request.GET.dict())
    chosen = valid_choices(filters)
    scores = score_leaders(player, chosen["variant"], chosen["level"])
    ratings = rating_leaders(player, now, chosen["pace"])
    leaders = {row.player_id for board in (scores, ratings) for _place, row in board.places}
    context = {
        "filters": filters,
        "scores": scores,
        "ratings": ratings,
        "hidden": hidden_from(player, leaders),
        "ratings_come_first": pace and not scored,
        "active_days": ACTIVE_WITHIN.days,
        "fewest_opponents": FEWEST_OPPONENTS,
    }
    return render(request, "accounts/leaderboards.html", context)
