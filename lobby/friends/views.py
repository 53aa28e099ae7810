"""The page behind a friend link."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from games.base.refusals import RefusalError
from games.models import Player
from games.players.identity import current_player, ensure_player
from games.players.meeting import hidden_from
from games.players.queries import id_after_merge
from lobby.base.shared_links import qr_code, render_link_page
from lobby.friends import actions as friends
from lobby.friends.links import friend_link, player_in


@require_http_methods(["GET", "HEAD", "POST"])
def friend(request: HttpRequest, token: str) -> HttpResponse:
    other, refusal = _player_behind(request, token), None
    if request.method == "POST":
        try:
            friends.befriend(ensure_player(request).pk, other.pk, timezone.now())
            return redirect(request.path)
        except RefusalError as error:
            refusal = error
    context: dict[str, object] = {"other": other}
    return render_link_page(request, "lobby/friend.html", context, refusal)


@require_safe
def friend_qr(request: HttpRequest, token: str) -> HttpResponse:
    return qr_code(request, friend_link(_player_behind(request, token).pk))


def _player_behind(request: HttpRequest, token: str) -> Player:
    """A player's page gives their link away, so it is no secret, and opens nobody who is hidden."""
    people = Player.objects.people().filter(banned=False)
    player = people.filter(pk=id_after_merge(player_in(token) or 0)).first()
    if not player or hidden_from(current_player(request), [player.pk]):
        raise Http404
    return player
