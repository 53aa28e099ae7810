"""What a teacher does with a class. Doing any of it twice is the same as doing it once."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.base.text import name_key
from games.models import Player
from games.players.actions.erase import erase_player
from games.players.actions.players import lock_actor, lock_players, note_seeking
from games.players.names import require_allowed_name, tidy_name
from lobby.classes import limits
from lobby.classes.actions.locks import lock_class
from lobby.classes.actions.sessions import end_sessions
from lobby.classes.tasks import TASKS, this_weeks_task
from lobby.models import ChatMode, Membership, Room, Tournament
from lobby.models.chat import LONGEST_CLASS_NAME
from lobby.rooms.actions.rooms import leave_room, lock_room, open_room
from lobby.tournaments.actions import hosting


@transaction.atomic
def create_class(teacher_id: int, text: str, now: datetime) -> Room:
    """Only cards get in, and chat is set phrases. The teacher goes on meeting the whole site."""
    teacher, name = lock_actor(teacher_id), _clean_name(text)
    if not teacher.has_account:
        raise RefusalError(Refusal.NOT_ALLOWED, _("Sign in to make a class."))
    if namesake := _named(teacher_id, name):
        return namesake
    limits.CLASSES.enforce(teacher.rooms_hosted.classes().count() + 1)
    room = open_room(teacher_id, now, name=name, closed=True, locked=True, chat=ChatMode.PRESETS)
    room.memberships.update(stepped_out=True)
    return room


@transaction.atomic
def rename_class(teacher_id: int, code: str, text: str) -> None:
    room, name = lock_class(teacher_id, code, even_archived=True), _clean_name(text)
    if name != room.name and not room.archived and _named(teacher_id, name) not in (None, room):
        raise RefusalError(Refusal.NAME_TAKEN, _("Another of your classes has that name."))
    room.name = name
    room.save(update_fields=["name"])


@transaction.atomic
def set_task(teacher_id: int, code: str, key: str, now: datetime) -> None:
    """An empty key takes the task away. Setting the same one within its week changes nothing."""
    room = lock_class(teacher_id, code)
    if key and key not in TASKS:
        raise RefusalError(Refusal.BAD_OPTIONS, _("There is no such lesson or theme."))
    if not key or this_weeks_task(room, now) != TASKS[key]:
        room.task, room.task_set_at = key, now if key else None
        room.save(update_fields=["task", "task_set_at"])


@transaction.atomic
def start_tournament(
    teacher_id: int, code: str, settings: hosting.Settings, now: datetime
) -> Tournament:
    """It starts at once, and every member's page calls them. A class has one at a time."""
    room = lock_class(teacher_id, code, with_members=True)
    if current := room.tournaments.unfinished(now).first():
        return current
    limits.CLASS_TOURNAMENTS.enforce(room.tournaments.count() + 1)
    tournament = hosting.host(teacher_id, now)
    hosting.change(teacher_id, tournament.pk, settings, now)
    hosting.start(teacher_id, tournament.pk, now)
    # Its pages and projector then lead on to the new one.
    latest = room.tournaments.order_by("-created_at").values("pk")[:1]
    Tournament.objects.filter(pk__in=latest).update(successor=tournament)
    Tournament.objects.filter(pk=tournament.pk).update(room=room)
    note_seeking(room.member_ids(), now)
    return tournament


@transaction.atomic
def archive_class(teacher_id: int, code: str, now: datetime) -> None:
    """The cards stop, and those without one leave. The table and the pupils' progress stay."""
    _archive(lock_class(teacher_id, code, with_members=True, even_archived=True), now)


@transaction.atomic
def restore_class(teacher_id: int, code: str) -> None:
    room = lock_class(teacher_id, code, even_archived=True)
    room.archived = False
    room.save(update_fields=["archived"])


def delete_class(teacher_id: int, code: str, now: datetime) -> None:
    """A pupil at a time, so that no move waits for them all. If it fails, it can be done again."""
    archive_class(teacher_id, code, now)
    _erase(code, now)


def delete_classes_of(teacher: Player, now: datetime) -> None:
    for room in teacher.rooms_hosted.classes().order_by("pk"):
        with transaction.atomic():
            lock_players(*room.member_ids())
            _archive(room, now)
        _erase(room.code, now)


def _archive(room: Room, now: datetime) -> None:
    Room.objects.filter(pk=room.pk).update(archived=True)
    room.tournaments.running(now).update(ends_at=now, was_stopped=True)
    room.memberships.filter(player=room.host_id).update(stepped_out=True)
    end_sessions(room.memberships.all())
    others = room.memberships.filter(card=None).exclude(player=room.host_id)
    for player_id in others.values_list("player", flat=True):
        leave_room(player_id, room.code)


def _erase(code: str, now: datetime) -> None:
    pupils = Player.objects.filter(is_pupil=True, memberships__room=code)
    for pupil in pupils:
        erase_player(pupil, now)
    with transaction.atomic():
        lock_players(*Membership.objects.filter(room=code).values_list("player", flat=True))
        lock_room(code)
        for pupil in pupils.all():  # another tab has restored the class, and added them
            erase_player(pupil, now)
        Room.objects.filter(pk=code).delete()


def _clean_name(text: str) -> str:
    name = tidy_name(text, 1, LONGEST_CLASS_NAME)
    require_allowed_name(name)
    return name


def _named(teacher_id: int, name: str) -> Room | None:
    in_use = Room.objects.classes().filter(host=teacher_id, archived=False)
    return next((room for room in in_use if name_key(room.name) == name_key(name)), None)
