"""One tournament's page and projector, and the forms on them."""

from datetime import datetime

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe
from django_stubs_ext import StrOrPromise

from games.base.refusals import Refusal, RefusalError, unknown_action
from games.base.responses import render_with_refusal
from games.models import Player
from games.models.player import ANONYMOUS
from games.players.identity import current_player, ensure_player
from games.players.names import friendly_name
from lobby.base.shared_links import qr_code
from lobby.models import Entry, Phase, Tournament
from lobby.names.queries import Roll
from lobby.presence.queries.hiding import hidden_from
from lobby.tournaments.actions import entering, hosting
from lobby.tournaments.forms import SettingsForm
from lobby.tournaments.queries.lists import find_tournament
from lobby.tournaments.queries.standings import Table


@require_http_methods(["GET", "HEAD", "POST"])
def arena(request: HttpRequest, tournament_id: str, is_projected: bool = False) -> HttpResponse:
    now, refusal = timezone.now(), None
    tournament = find_tournament(tournament_id, current_player(request))
    form = SettingsForm(initial=SettingsForm.initial_of(tournament))
    if request.method == "POST":
        if "clock" in request.POST:
            form = SettingsForm(request.POST)
        try:
            if request.POST.get("do") == "again":
                successor = hosting.run_again(ensure_player(request).pk, tournament.pk, now)
                return redirect("projector" if is_projected else "tournament", successor.pk)
            _act(request, tournament, form, now)
            is_gone = request.POST["do"] == "cancel"
            return redirect("tournaments" if is_gone else request.get_full_path())
        except RefusalError as error:
            refusal, tournament = error, find_tournament(tournament_id, current_player(request))

    player = current_player(request)
    page = None if is_projected else _number_in(request.GET.get("page", ""), most=9999) or 1
    standings = Table(tournament, now, with_boards=is_projected).shown_to(
        player.pk if player else None, page
    )
    is_host = player and player.pk == tournament.host_id
    context = {
        "tournament": tournament,
        "is_host": is_host,
        "removed": _removed_from(tournament, now) if is_host else [],
        "form": form,
        "is_outside": not standings.own or standings.own.state == Entry.State.LEFT,
        "typed_name": request.POST.get("own-name"),
        **_own_name(tournament, player, now),
        "page": page,
        "extension": hosting.EXTENSION_MINUTES,
        "standings": msgspec.to_builtins(msgspec.structs.replace(standings, now=now), enc_hook=str),
    }
    template = "tournaments/projector.html" if is_projected else "tournaments/arena.html"
    return render_with_refusal(request, template, context, refusal)


@require_safe
def qr(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = find_tournament(tournament_id, current_player(request))
    return qr_code(
        request, reverse("card") if tournament.room_id else tournament.get_absolute_url()
    )


def _own_name(tournament: Tournament, player: Player | None, now: datetime) -> dict[str, object]:
    if not player:
        return {"own_name": friendly_name()}
    roll = Roll.of(tournament)
    return {"own_name": roll.name_of(player, now), "is_name_fixed": roll.has_named(player)}


def _removed_from(tournament: Tournament, now: datetime) -> list[tuple[int, StrOrPromise]]:
    """Each entry's id and name, for the host."""
    removed = tournament.entries.readmittable()
    rows = removed.values_list("pk", "player", "name")
    hidden = hidden_from(tournament.host_id, [row[1] for row in rows], now)
    return [(pk, ANONYMOUS if player_id in hidden else name) for pk, player_id, name in rows]


def _act(request: HttpRequest, tournament: Tournament, form: SettingsForm, now: datetime) -> None:
    player_id, fields = ensure_player(request).pk, request.POST
    where = player_id, tournament.pk
    match fields.get("do"):
        case "join":
            entering.join(*where, now, fields.get("own-name"))
        case "pause":
            entering.pause(*where, now)
        case "leave":
            entering.leave(*where, now)
        case "rename":
            entering.rename(*where, fields.get("own-name", ""), now)
        case "lock" | "unlock":
            hosting.set_locked(*where, now, locked=fields["do"] == "lock")
        case "rename-entrant":
            entry_id = _number_in(fields.get("entry", ""))
            hosting.rename_entrant(*where, entry_id, fields.get("called", ""), now)
        case "save":
            hosting.change(*where, _settings_in(form), now)
            messages.success(request, _("The settings are saved."))
        case "start":
            # What the host sees in the form is what starts, saved or not.
            if form.is_bound and tournament.phase_at(now) is Phase.WAITING:
                hosting.change(*where, _settings_in(form), now)
            hosting.start(*where, now)
        case "extend":
            hosting.extend(*where, _number_in(fields.get("minutes", "")), now)
        case "end":
            hosting.end(*where, now)
        case "cancel":
            hosting.cancel(*where, now)
        case "remove":
            hosting.remove(*where, _number_in(fields.get("entry", "")), now)
        case "readmit":
            hosting.readmit(*where, _number_in(fields.get("entry", "")), now)
        case _:
            raise unknown_action()


def _settings_in(form: SettingsForm) -> hosting.Settings:
    if not form.is_valid():
        raise RefusalError(Refusal.BAD_OPTIONS, _("The settings were not saved. Check them."))
    return form.settings()


def _number_in(text: str, most: int = 2**53) -> int:
    """0, which names nothing, if it is not one."""
    return int(text) if text.isdecimal() and len(text) < 20 and int(text) <= most else 0
