"""Finding a tournament, or making one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from games.base.ip_addresses import address_of
from games.base.refusals import Refusal, RefusalError
from games.base.responses import render_with_refusal
from games.players.identity import asker_of, current_player, ensure_player
from lobby.codes import find_by_code, read_code
from lobby.models import Room, Tournament
from lobby.tournaments.actions import hosting
from lobby.tournaments.queries.lists import own_tournaments, public_tournaments


@require_http_methods(["GET", "HEAD", "POST"])
def tournaments(request: HttpRequest) -> HttpResponse:
    if (player := current_player(request)) and player.is_pupil:
        return redirect("classes")
    now, refusal = timezone.now(), None
    if request.method == "POST":
        try:
            if "code" in request.POST:
                return redirect(_with_code(request))
            return redirect(hosting.host(ensure_player(request).pk, now))
        except RefusalError as error:
            refusal = error
    own = own_tournaments(current_player(request))
    public = [one for one in public_tournaments(now) if one not in own]
    context = {"own": own, "public": public, "now": now}
    return render_with_refusal(request, "tournaments/list.html", context, refusal)


def _with_code(request: HttpRequest) -> Tournament:
    """A finished one's results are found by its link alone, so old codes are not worth guessing."""
    typed = request.POST["code"]
    unfinished = Tournament.objects.open_to(current_player(request)).unfinished(timezone.now())
    found = find_by_code(
        typed,
        lambda code: unfinished.filter(code=code).first(),
        asker_of(request),
        address_of(request),
    )
    if not found:
        why = _("No tournament has that code. Check it.")
        if Room.objects.filter(code=read_code(typed) or "").exists():
            why = _("That is a room’s code. Enter it in the lobby.")
        raise RefusalError(Refusal.NOT_FOUND, why)
    return found
