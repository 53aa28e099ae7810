"""The lobby's page."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.base.responses import json_view
from games.models import Player
from games.play.forms import StartForm
from games.players.cookies import needs_cookies
from games.players.identity import current_player, ensure_player
from games.results.queries.rivalries import score_against
from lobby.friends.links import friend_link
from lobby.models import terms


@require_safe
@needs_cookies
def lobby(request: HttpRequest) -> HttpResponse:
    if request.method == "HEAD":  # a link checker, and no visitor
        return HttpResponse()
    player = ensure_player(request)
    defaults = msgspec.to_builtins(terms.Terms())
    context = {
        "terms": [(name, label, choices, defaults[name]) for name, label, choices in terms.CHOICES],
        "sources": Player.ChallengesFrom.choices,
        "start_form": StartForm.as_last_used(request.session),
        "friend_link": friend_link(player.pk),
    }
    return render(request, "lobby/lobby.html", context)


@require_safe
@json_view
def score(request: HttpRequest, opponent_id: int) -> object:
    player, opponent = current_player(request), Player.objects.filter(pk=opponent_id).first()
    return {"score": player and opponent and score_against(player.pk, opponent.pk).summary}
