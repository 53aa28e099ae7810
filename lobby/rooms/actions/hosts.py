"""What a room's host can do. Doing any of it twice is the same as doing it once."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.players.actions.players import lock_actor
from games.players.queries import id_after_merge
from lobby.base.events import refresh_pages
from lobby.challenges.actions.challenges import close_with_outsiders
from lobby.models import Membership, Room
from lobby.names.actions import name_as_host
from lobby.names.queries import Roll
from lobby.presence.actions import impose_circle
from lobby.rooms import limits
from lobby.rooms.actions.archive import archive_lines
from lobby.rooms.actions.rooms import TEACHER_STAYS, change_host, leave_room, lock_room


@transaction.atomic
def set_room(host_id: int, code: str, now: datetime, **settings: object) -> None:
    """A setting of None stays as it is."""
    members = Membership.objects.filter(room=code, room__host=host_id)
    room = _hosted_room(host_id, code, *members.values_list("player", flat=True))
    changes = {name: value for name, value in settings.items() if value is not None}
    if room.is_class and changes.get("closed") is False:
        raise RefusalError(Refusal.NOT_ALLOWED, TEACHER_STAYS)
    if changes.get("closed") and not room.closed:
        impose_circle(room.memberships.all(), now)
        changes["handed_over"] = False
    Room.objects.filter(pk=room.pk).update(**changes)
    close_with_outsiders(room.member_ids(), now)


@transaction.atomic
def remove_member(host_id: int, code: str, member_id: int, now: datetime) -> None:
    """Remove a member and their messages, which can still be reported."""
    member_id = id_after_merge(member_id)
    room = _hosted_room(host_id, code, member_id)
    if member_id == host_id:
        raise RefusalError(Refusal.NOT_ALLOWED, _("You cannot remove yourself. Leave instead."))
    if room.removals.filter(player=member_id).exists():
        return
    if _membership(room, member_id).card:
        raise RefusalError(Refusal.NOT_ALLOWED, _("Delete a pupil from their page in the class."))
    archive_lines(room.lines.filter(author=member_id), now)
    leave_room(member_id, code)
    room.removals.create(player_id=member_id)


@transaction.atomic
def readmit(host_id: int, code: str, player_id: int) -> None:
    """Let someone who was removed use the code again."""
    _hosted_room(host_id, code).removals.filter(player=id_after_merge(player_id)).delete()


@transaction.atomic
def rename_member(host_id: int, code: str, member_id: int, text: str) -> None:
    """Name a member in all that is the host's. With no text, they have their own name back."""
    member_id = id_after_merge(member_id)
    member = _membership(_hosted_room(host_id, code, member_id), member_id)
    name_as_host(Roll(host_id), member.player, text, timezone.now())


@transaction.atomic
def hand_over(host_id: int, code: str, member_id: int) -> None:
    member_id = id_after_merge(member_id)
    room = _hosted_room(host_id, code, member_id)
    if room.is_class:
        raise RefusalError(Refusal.NOT_ALLOWED, TEACHER_STAYS)
    if member_id != host_id:
        change_host(room, _membership(room, member_id).player_id)


def _hosted_room(host_id: int, code: str, *others: int) -> Room:
    """Lock a room for its host, and have its members' pages refreshed."""
    lock_actor(host_id, *others)
    room = lock_room(code)
    members = room.member_ids() if room else []
    if not room or host_id not in members:
        raise RefusalError(Refusal.NOT_FOUND, _("You are not in that room."))
    if room.host_id != host_id:
        raise RefusalError(Refusal.NOT_ALLOWED, _("Only the room’s host can do that."))
    limits.ROOM_CHANGES.spend(host_id)
    refresh_pages(members)
    return room


def _membership(room: Room, player_id: int) -> Membership:
    if membership := room.memberships.filter(player=player_id).first():
        return membership
    raise RefusalError(Refusal.NOT_FOUND, _("That player is no longer in the room."))
