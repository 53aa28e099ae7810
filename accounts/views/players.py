"""A player's page, as others see it."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from accounts.achievements import achievements_shown_to
from accounts.forms import GameListFilters, valid_choices
from accounts.visibility import visible_player_or_404
from games.models import Mode
from games.players.actions.players import show_achievements, show_games
from games.players.identity import current_player, ensure_player
from games.players.meeting import games_as_seen_by, hidden_from
from games.results.queries.history import Entry, history_page
from games.results.queries.statistics import ratings_of


@require_safe
def player_page(request: HttpRequest, player_id: int) -> HttpResponse:
    viewer = current_player(request)
    player, score, is_in_reach = visible_player_or_404(viewer, player_id)
    rival = viewer if viewer != player else None
    if player.pk != player_id:
        return redirect(player)
    chosen = valid_choices(GameListFilters(request.GET))
    is_unmet_bot = player.is_bot and not (score and any(score))
    lists_all = (chosen.pop("all") or not rival or is_unmet_bot) and player.shows_games
    context: dict[str, object] = {
        "player": player,
        "ratings": ratings_of(player),
        "achievements": achievements_shown_to(viewer, player),
        "is_hidden": viewer == player and bool(hidden_from(None, [player.pk])),
        "lists_all": lists_all,
        "is_of_another": lists_all and viewer != player,
        "score": score,
        "is_in_reach": is_in_reach,
    }
    if lists_all:
        page = history_page(player, mode=Mode.ONLINE, **chosen)
        games = games_as_seen_by(viewer, [entry.game for entry in page.entries])
        context["page"] = page._replace(entries=[Entry.of(player, game) for game in games])
    elif rival:
        context["page"] = history_page(rival, against=player, **chosen)
    return render(request, "accounts/player.html", context)


@require_POST
def choose_to_show_games(request: HttpRequest) -> HttpResponse:
    is_shown = request.POST.get("show") == "yes"
    show_games(ensure_player(request), is_shown=is_shown)
    messages.success(
        request,
        _("Your page now lists your online games.")
        if is_shown
        else _("Your list of games is now private."),
    )
    return redirect("account")


@require_POST
def choose_to_show_achievements(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("profile"))
    is_shown = request.POST.get("show") == "yes"
    show_achievements(ensure_player(request), is_shown=is_shown)
    return redirect(reverse("profile", fragment="audience"))
