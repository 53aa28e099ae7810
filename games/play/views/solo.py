from django.http import HttpRequest
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.base.responses import json_view
from games.play.solo_report import solo_report
from games.players.identity import current_player


@require_safe
@never_cache
@json_view
def solo(request: HttpRequest) -> object:
    """The visitor's own solo rating, for a game's ending and for their device to keep."""
    return solo_report(current_player(request), timezone.now(), _game_id(request))


def _game_id(request: HttpRequest) -> str:
    asked = request.GET.get("game", "")
    return asked if asked.isalnum() else ""
