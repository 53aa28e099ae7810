"""The page behind a room's link."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from games.base.ip_addresses import address_of
from games.base.refusals import RefusalError
from games.players.identity import ensure_player
from lobby.base.shared_links import qr_code, render_link_page
from lobby.codes import read_code
from lobby.models import Room
from lobby.rooms.actions import rooms


@require_http_methods(["GET", "HEAD", "POST"])
def room(request: HttpRequest, typed: str) -> HttpResponse:
    """A GET does not look the room up, or it would be a way to guess codes without limit."""
    named, refusal = _room_named(typed), None
    if request.method == "POST":
        try:
            address = address_of(request)
            joined = rooms.join_room(ensure_player(request).pk, named.code, address, timezone.now())
            if joined.is_class:
                return redirect("class", joined.code)
            return redirect(f"{reverse('lobby')}#room={named.code}")
        except RefusalError as error:
            refusal = error
    context: dict[str, object] = {"room": named}
    return render_link_page(request, "lobby/room.html", context, refusal)


@require_safe
def room_qr(request: HttpRequest, typed: str) -> HttpResponse:
    return qr_code(request, _room_named(typed).get_absolute_url())


def _room_named(typed: str) -> Room:
    if code := read_code(typed):
        return Room(code=code)
    raise Http404
