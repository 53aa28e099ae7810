"""The teacher's pages of pupils: adding them, and their progress."""

from datetime import datetime

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from games.base.refusals import Refusal, RefusalError, unknown_action
from games.base.responses import render_with_refusal
from games.base.text import normalize_text
from games.models.creatures import CREATURES
from games.players.meeting import games_as_seen_by
from games.results.queries.history import Entry, history_page
from games.training.lessons.course import LESSONS
from lobby.classes import limits
from lobby.classes.actions import pupils
from lobby.classes.queries.classes import cards_of, find_card
from lobby.classes.queries.progress import progress_of
from lobby.classes.register import read_register
from lobby.classes.tasks import TASKS
from lobby.classes.views.pages import class_view
from lobby.models import Room

GAMES_SHOWN = 20


@require_http_methods(["GET", "HEAD", "POST"])
@class_view(teacher_only=True)
def pupil_list(request: HttpRequest, room: Room) -> HttpResponse:
    """A pasted list comes back to be checked, so that nothing but first names is stored."""
    text, refusal, readings = request.POST.get("names", ""), None, []
    if request.method == "POST":
        try:
            limits.REGISTER_CHARACTERS.enforce(len(text))
            if "checked" in request.POST:
                return _add(request, room, list(filter(normalize_text, text.splitlines())))
            readings = read_register(text)
            if not readings:
                raise RefusalError(
                    Refusal.BAD_TEXT, _("There are no names there. Put one on each line.")
                )
        except RefusalError as error:
            refusal = error
            readings = [text.splitlines()] if "checked" in request.POST else []
    context = _progress_context(room) | {
        "rows": progress_of(room, list(cards_of(room))),
        "typed": text,
        "readings": readings,
    }
    return render_with_refusal(request, "classes/pupils.html", context, refusal)


@require_http_methods(["GET", "HEAD", "POST"])
@class_view(teacher_only=True)
def pupil_page(request: HttpRequest, room: Room, player_id: int) -> HttpResponse:
    card, refusal = find_card(room, player_id), None
    if request.method == "POST":
        try:
            return _change(request, room, player_id, timezone.now())
        except RefusalError as error:
            refusal = error
    latest = [entry.game for entry in history_page(card.player, size=GAMES_SHOWN).entries]
    context = _progress_context(room) | {
        "card": card,
        "row": progress_of(room, [card])[0],
        "entries": [Entry.of(card.player, game) for game in games_as_seen_by(room.host, latest)],
    }
    return render_with_refusal(request, "classes/pupil.html", context, refusal)


def _progress_context(room: Room) -> dict[str, object]:
    return {
        "room": room,
        "task": TASKS.get(room.task),
        "lessons": LESSONS.values(),
        "creatures": CREATURES,
    }


def _add(request: HttpRequest, room: Room, names: list[str]) -> HttpResponse:
    added, known = pupils.add_pupils(room.host_id, room.code, names, timezone.now())
    if known:
        told = ngettext(
            "%(names)s has a card already. For another pupil with that name, add an initial.",
            "These have cards already: %(names)s. For another pupil with one of those names, "
            "add an initial.",
            len(known),
        )
        messages.info(request, told % {"names": " · ".join(known)})
    if not added:
        return redirect("class-pupils", room.code)
    return _to_cards(room, [pupil.pk for pupil in added])


def _change(request: HttpRequest, room: Room, pupil_id: int, now: datetime) -> HttpResponse:
    who = room.host_id, room.code, pupil_id
    match request.POST.get("do"):
        case "rename":
            pupils.rename_pupil(*who, request.POST.get("name", ""), now)
            messages.success(request, _("The name is saved."))
            return redirect(request.path)
        case "replace":
            pupils.replace_card(*who, request.POST.get("card", ""))
            messages.success(request, _("Here is the new card. The old one no longer works."))
            return _to_cards(room, [pupil_id])
        case "delete":
            pupils.delete_pupil(*who, now)
            messages.success(request, _("The pupil’s data has been deleted."))
            return redirect("class-pupils", room.code)
    raise unknown_action()


def _to_cards(room: Room, pupil_ids: list[int]) -> HttpResponse:
    return redirect(reverse("class-cards", args=[room.code], query={"pupil": pupil_ids}))
