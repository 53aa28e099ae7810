"""The page of the twelve opponents."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import Player
from games.models.creatures import CREATURES
from games.play.forms import StartForm
from games.players.identity import current_player
from games.results.queries.opponents import beaten_by, next_opponent


@require_safe
def opponents(request: HttpRequest) -> HttpResponse:
    context = opponents_page(current_player(request))
    context["start_form"] = StartForm.as_last_used(request.session)
    return render(request, "opponents/list.html", context)


def opponents_page(player: Player | None) -> dict[str, object]:
    beaten = beaten_by(player)
    return {"creatures": CREATURES, "beaten": beaten, "next": next_opponent(beaten)}
