"""A player's page, as others see it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from accounts.forms import GameListFilters, valid_choices
from games.models import Mode, Player
from games.players.actions.players import show_games
from games.players.identity import current_player, ensure_player
from games.players.meeting import may_meet
from games.results.queries.history import history_page
from games.results.queries.rivalries import score_against
from games.results.queries.statistics import ratings_of


@require_safe
def player_page(request: HttpRequest, player_id: int) -> HttpResponse:
    """A player's page. An account's is public, and a guest's only for those who may meet them."""
    player, viewer = get_object_or_404(Player, pk=player_id), current_player(request)
    if player.merged_into:
        return redirect(player.merged_into)
    rival = viewer if viewer != player else None
    score = rival and score_against(rival.pk, player.pk)
    has_met = score and any(score)
    if player.is_guest and not (viewer and (has_met or may_meet(viewer.pk, player.pk))):
        raise Http404
    chosen = valid_choices(GameListFilters(request.GET))
    lists_all = (chosen.pop("all") or not rival) and player.shows_games
    context: dict[str, object] = {
        "player": player,
        "ratings": ratings_of(player),
        "lists_all": lists_all,
        "is_of_another": lists_all and viewer != player,
        "score": score,
    }
    if lists_all:
        context["page"] = history_page(player, mode=Mode.ONLINE, **chosen)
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
