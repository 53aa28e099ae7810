"""The page behind an invitation's link, and the buttons of a listed challenge."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.base.refusals import Refusal, RefusalError
from games.base.responses import json_view
from games.players.identity import current_player, ensure_player
from games.players.meeting import names_for
from games.results.queries.rivalries import score_against
from lobby.base.shared_links import qr_code, render_link_page
from lobby.challenges.actions import challenges
from lobby.models import Challenge, Kind


@require_http_methods(["GET", "HEAD", "POST"])
def invite(request: HttpRequest, challenge_id: str) -> HttpResponse:
    now, refusal = timezone.now(), None
    challenge = _invitation(challenge_id)
    if request.method == "POST":
        try:
            return redirect(challenges.accept(ensure_player(request).pk, challenge.pk, now))
        except RefusalError as error:
            refusal = error
            challenge.refresh_from_db()

    player, why_closed = current_player(request), challenge.why_closed(now)
    if player and challenge.game and challenge.game.seats_of(player.pk):
        return redirect(challenge.game)
    if player == challenge.challenger and not why_closed:
        return redirect(f"{reverse('lobby')}#invite={challenge.pk}")
    context = {
        "challenge": challenge,
        "name": names_for(player, [challenge.challenger])[challenge.challenger_id],
        "terms": challenge.terms.for_opponent(),
        "score": player and score_against(player.pk, challenge.challenger_id).summary,
        "why_closed": why_closed,
    }
    return render_link_page(request, "lobby/invite.html", context, refusal)


@require_safe
def invite_qr(request: HttpRequest, challenge_id: str) -> HttpResponse:
    return qr_code(request, _invitation(challenge_id).get_absolute_url())


@require_POST
@json_view
def answer(request: HttpRequest, challenge_id: str) -> object:
    player, now = current_player(request), timezone.now()
    match request.POST.get("answer"):
        case "accept" if player:
            return {"url": challenges.accept(player.pk, challenge_id, now).get_absolute_url()}
        case "decline" if player:
            challenges.decline(player.pk, challenge_id, now)
        case "dismiss" if player:
            challenges.dismiss_news(player.pk, challenge_id, now)
        case _:
            raise RefusalError(Refusal.NOT_FOUND, _("You have no such challenge."))
    return {}


def _invitation(challenge_id: str) -> Challenge:
    return get_object_or_404(Challenge, pk=challenge_id, kind=Kind.INVITE)
