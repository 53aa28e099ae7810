"""The list of a player's classes, and a class's own page."""

from datetime import datetime

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.base.ip_addresses import address_of
from games.base.refusals import Refusal, RefusalError, unknown_action
from games.base.responses import render_with_refusal
from games.players.identity import current_player, ensure_player
from lobby.base.spreadsheets import standings_file
from lobby.classes.actions import classes
from lobby.classes.forms import TournamentForm, like_the_last
from lobby.classes.queries.classes import classes_of
from lobby.classes.queries.term import term_table
from lobby.classes.tasks import TASKS, this_weeks_task
from lobby.classes.views.pages import class_view
from lobby.models import Room
from lobby.rooms.actions import rooms
from lobby.tournaments.queries.lists import SHOWN, latest_with_counts

#: A whole class opens the page at once.
SHOWN_TO_MEMBERS = 4


@require_http_methods(["GET", "HEAD", "POST"])
def class_list(request: HttpRequest) -> HttpResponse:
    player, refusal = current_player(request), None
    if player and player.is_pupil:
        return redirect("class", classes_of(player).get().code)
    if request.method == "POST":
        try:
            name = request.POST.get("name", "")
            room = classes.create_class(ensure_player(request).pk, name, timezone.now())
            return redirect("class-pupils", room.code)
        except RefusalError as error:
            refusal = error
    return render_with_refusal(
        request, "classes/list.html", {"classes": classes_of(player)}, refusal
    )


@require_http_methods(["GET", "HEAD", "POST"])
@class_view(teacher_only=False)
def class_page(request: HttpRequest, room: Room) -> HttpResponse:
    now, refusal = timezone.now(), None
    usual = model_to_dict(like_the_last(room), TournamentForm.base_fields)
    form = TournamentForm(request.POST if "clock" in request.POST else usual)
    if request.method == "POST":
        try:
            return _act(request, room, form, now)
        except RefusalError as error:
            refusal = error
    player, task = current_player(request), this_weeks_task(room, now)
    assert player
    done = task.done_by([player.pk], room.task_set_at) if task and room.task_set_at else {}
    is_teacher = room.host_id == player.pk
    tournaments = latest_with_counts(
        room.tournaments.all(), SHOWN if is_teacher else SHOWN_TO_MEMBERS
    )
    context = {
        "room": room,
        "now": now,
        "is_teacher": is_teacher,
        "form": form,
        "current": next((one for one in tournaments if one.ends_at and one.ends_at > now), None),
        "finished": [one for one in tournaments if one.ends_at and one.ends_at <= now],
        "table": term_table(room),
        "task": task,
        "done": done.get(player.pk, 0),
        "tasks": TASKS.values(),
    }
    return render_with_refusal(request, "classes/class.html", context, refusal)


@require_safe
@class_view(teacher_only=False)
def spreadsheet(request: HttpRequest, room: Room) -> HttpResponse:
    rows = [
        (row.rank, row.name, row.points, row.wins, row.draws, row.losses, row.tournaments)
        for row in term_table(room)
    ]
    return standings_file(request, f"class-{room.code}", rows, _("Tournaments"))


def _act(request: HttpRequest, room: Room, form: TournamentForm, now: datetime) -> HttpResponse:
    where = ensure_player(request).pk, room.code
    match request.POST.get("do"):
        case "start":
            if not form.is_valid():
                raise RefusalError(
                    Refusal.BAD_OPTIONS, _("The tournament has not started. Check the options.")
                )
            started = classes.start_tournament(*where, form.settings_for(room), now)
            return redirect(
                "projector" if "projected" in request.POST else "tournament", started.pk
            )
        case "task":
            key = request.POST.get("task", "")
            classes.set_task(*where, key, now)
            messages.success(request, _("The task is set.") if key else _("There is no task now."))
            return redirect("class", room.code)
        case "enter":
            rooms.join_room(*where, address_of(request), now)
            return redirect(reverse("lobby", fragment=f"room={room.code}"))
        case "leave":
            rooms.leave_room(*where)
            messages.success(request, _("You have left the class."))
            return redirect("lobby")
    raise unknown_action()
