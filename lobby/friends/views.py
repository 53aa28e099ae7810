"""The page behind a friend link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from games.base.refusals import RefusalError
from games.models import Player
from games.players.identity import ensure_player
from games.players.queries import id_after_merge
from lobby.base.shared_links import qr_code, render_link_page
from lobby.friends import actions as friends
from lobby.friends.links import friend_link, player_in


@require_http_methods(["GET", "HEAD", "POST"])
def friend(request: HttpRequest, token: str) -> HttpResponse:
    other, refusal = _player_behind(token), None
    if request.method == "POST":
        try:
            friends.befriend(ensure_player(request).pk, other.pk, timezone.now())
            return redirect(request.path)
        except RefusalError as error:
            refusal = error
    context: dict[str, object] = {"other": other, "refusal": refusal}
    return render_link_page(request, "lobby/friend.html", context, refusal)


@require_safe
def friend_qr(request: HttpRequest, token: str) -> HttpResponse:
    return qr_code(request, friend_link(_player_behind(token).pk))


def _player_behind(token: str) -> Player:
    return get_object_or_404(Player, pk=id_after_merge(player_in(token) or 0), banned=False)
