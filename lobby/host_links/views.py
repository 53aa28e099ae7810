"""The page that shows a host their private link, and the page behind it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.base.refusals import RefusalError
from games.models import Player
from games.players.identity import current_player, ensure_player
from lobby.base.shared_links import render_link_page
from lobby.host_links import actions


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def own_link(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if request.method == "POST" and player:
        actions.replace_link(player.pk, timezone.now())
        messages.success(request, _("This is your new link. The old one no longer works."))
        return redirect("host-link")
    return render_link_page(request, "lobby/host_link.html", {}, None)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def take_over(request: HttpRequest, secret: str) -> HttpResponse:
    refusal, link = None, None
    try:
        link = actions.find_link(secret, current_player(request))
        if request.method == "POST":
            player = ensure_player(request)
            actions.take_over(player, secret, timezone.now())
            messages.success(request, _("You are the host again, in this browser."))
            return redirect(_first_hosted_by(player))
    except RefusalError as error:
        refusal = error
    context: dict[str, object] = {"works": bool(link)}
    return render_link_page(request, "lobby/take_over.html", context, refusal)


def _first_hosted_by(player: Player) -> str:
    """A tournament that is not over, or else a room, or else the latest results."""
    tournaments = player.tournaments_hosted.order_by("created_at")
    if tournament := tournaments.unfinished(timezone.now()).last():
        return tournament.get_absolute_url()
    if room := player.rooms_hosted.order_by("created_at").last():
        return f"{reverse('lobby')}#room={room.code}"
    return latest.get_absolute_url() if (latest := tournaments.last()) else reverse("tournaments")
