"""Keeps what a browser has saved up for one player from reaching another."""

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.base.refusals import Refusal, RefusalError
from games.base.responses import json_answer, json_refusal
from games.players.identity import View, ensure_player
from games.players.stamp import stamp_of

#: The stamp of the player for whom the request was kept.
HEADER = "Kept-For"


@require_POST
@json_answer
def become_a_player(request: HttpRequest) -> object:
    """Asked first and apart, so that nothing goes to a guest whose cookie is lost on the way."""
    ensure_player(request)
    return {}


def refuse_other_players_requests(get_response: View) -> View:
    """Middleware. The browser may have signed in or out since it last looked."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        kept_for = request.headers.get(HEADER)
        if kept_for is None or (kept_for and kept_for == stamp_of(request)):
            return get_response(request)
        message = _("That was played by someone who is no longer signed in here.")
        return json_refusal(RefusalError(Refusal.OTHER_PLAYER, message))

    return middleware
