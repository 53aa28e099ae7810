"""A class's settings, its members who have no card, and its end."""

from datetime import datetime

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.base.refusals import RefusalError, unknown_action
from games.base.responses import render_with_refusal
from games.base.slow_work import slow_work
from lobby.classes.actions import classes
from lobby.classes.actions.sessions import sign_out_class
from lobby.classes.forms import MemberForm, RulesForm
from lobby.classes.views.pages import class_view
from lobby.models import Room
from lobby.rooms.actions import hosts
from lobby.rooms.queries import read_rooms


@require_http_methods(["GET", "HEAD", "POST"])
@class_view(teacher_only=True)
def class_settings(request: HttpRequest, room: Room) -> HttpResponse:
    refusal, saved = None, {"chat": room.chat, "is_open": not room.locked}
    form = RulesForm(request.POST if "chat" in request.POST else saved)
    if request.method == "POST":
        try:
            messages.success(request, _act(request, room, form, timezone.now()))
            return redirect("classes" if request.POST["do"] == "delete" else request.path)
        except RefusalError as error:
            refusal = error
    views = read_rooms({room.host_id})[room.host_id]
    shown = next((view for view in views if view.code == room.code), None)
    others = {room.host_id, *room.memberships.with_cards().values_list("player", flat=True)}
    context = {
        "room": room,
        "form": form,
        "members": [one for one in shown.members if one.id not in others] if shown else [],
        "removed": shown.removed if shown else [],
    }
    return render_with_refusal(request, "classes/settings.html", context, refusal)


def _act(request: HttpRequest, room: Room, form: RulesForm, now: datetime) -> str:
    """Returns what to tell the teacher."""
    where, name = (room.host_id, room.code), request.POST.get("name", room.name)
    member = MemberForm(request.POST)
    match request.POST.get("do"):
        case "save" if form.is_valid():
            chosen = form.cleaned_data
            with transaction.atomic():
                hosts.set_room(*where, now, chat=chosen["chat"], locked=not chosen["is_open"])
                classes.rename_class(*where, name)
        case "rename-member" if member.is_valid():
            hosts.rename_member(
                *where, member.cleaned_data["member"], request.POST.get("alias", "")
            )
        case "remove" if member.is_valid():
            hosts.remove_member(*where, member.cleaned_data["member"], now)
        case "readmit" if member.is_valid():
            hosts.readmit(*where, member.cleaned_data["member"])
        case "sign-out":
            sign_out_class(*where)
            return _("Every card is signed out.")
        case "archive":
            classes.archive_class(*where, now)
            return _("The class is archived.")
        case "restore":
            classes.restore_class(*where)
            return _("The class is back, and its cards work again.")
        case "delete":
            with slow_work(request):
                classes.delete_class(*where, now)
            return _("The class and its pupils’ data have been deleted.")
        case _:
            raise unknown_action()
    return _("The settings are saved.")
