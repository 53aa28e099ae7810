from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.base.responses import json_view
from games.play.turns import turns_of
from games.players.identity import current_player


@require_safe
@json_view
def turns(request: HttpRequest) -> object:
    """What keeps an open page's count and lists true."""
    latest = turns_of(current_player(request), timezone.now())
    return {
        "awaiting": [seating.game.pk for seating in latest.own],
        "lists": render_to_string("play/_turn_lists.html", {"turns": latest}).strip(),
    }
