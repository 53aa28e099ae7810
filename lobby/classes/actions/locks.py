from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.players.actions.players import lock_actor
from lobby.base.events import refresh_pages
from lobby.models import Membership, Room
from lobby.rooms.actions.rooms import CLASS_IS_ARCHIVED, lock_room
from lobby.rooms.limits import ROOM_CHANGES


def lock_class(
    teacher_id: int, code: str, *, with_members: bool = False, even_archived: bool = False
) -> Room:
    """Lock a class for its teacher, and have its members' pages refreshed."""
    members = Membership.objects.filter(room=code, room__host=teacher_id)
    lock_actor(teacher_id, *(members.values_list("player", flat=True) if with_members else ()))
    room = lock_room(code)
    if not (room and room.is_class and room.host_id == teacher_id):
        raise RefusalError(Refusal.NOT_FOUND, _("There is no such class, or you are not in it."))
    if room.archived and not even_archived:
        raise RefusalError(Refusal.CLOSED, CLASS_IS_ARCHIVED)
    ROOM_CHANGES.spend(teacher_id)
    refresh_pages(room.member_ids())
    return room
