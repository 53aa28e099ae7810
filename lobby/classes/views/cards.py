"""Printing pupils' cards, and signing in and out with one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.base.ip_addresses import address_of
from games.base.refusals import Refusal, RefusalError
from games.base.responses import render_with_refusal
from games.players.identity import asker_of, sign_in_pupil, sign_out_pupil
from lobby.base.shared_links import inline_qr_code
from lobby.classes.queries.classes import cards_of
from lobby.classes.views.pages import class_view
from lobby.codes import CARD_LENGTH, find_by_code, spell_code
from lobby.models import Membership, Room
from lobby.rooms.actions.rooms import CLASS_IS_ARCHIVED


@require_safe
@class_view(teacher_only=True)
def sheet(request: HttpRequest, room: Room) -> HttpResponse:
    wanted, address = request.GET.getlist("pupil"), request.build_absolute_uri(reverse("card"))
    codes = {
        card.player: spell_code(card.card or "")
        for card in cards_of(room)
        if not wanted or str(card.player_id) in wanted
    }
    # After the "#", a code stays out of logs, and out of the previews that chat apps fetch.
    cards = [(pupil, code, inline_qr_code(f"{address}#{code}")) for pupil, code in codes.items()]
    context = {
        "room": room,
        "cards": cards,
        "address": address.partition("//")[2],
    }
    return render(request, "classes/cards.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters("card")
@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        try:
            card = _card_typed(request)
            sign_in_pupil(request, card.player)
            return redirect("class", card.room_id)
        except RefusalError as error:
            refusal = error
    return render_with_refusal(request, "classes/sign_in.html", {}, refusal)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    sign_out_pupil(request)
    if not request.user.is_authenticated:
        messages.success(request, _("You are signed out."))
    return redirect("card")


def _card_typed(request: HttpRequest) -> Membership:
    cards = Membership.objects.select_related("player", "room__host")
    card = find_by_code(
        request.POST.get("card", ""),
        lambda code: cards.filter(card=code).first(),
        asker_of(request),
        address_of(request),
        CARD_LENGTH,
    )
    if not card:
        raise RefusalError(
            Refusal.NOT_FOUND, _("No card has that code. Check it, or ask your teacher.")
        )
    if card.room.archived:
        raise RefusalError(Refusal.CLOSED, CLASS_IS_ARCHIVED)
    if card.room.host.banned:
        raise RefusalError(
            Refusal.CLOSED, _("This class’s cards do not work just now. Ask your teacher.")
        )
    return card
