"""Each player's rooms, as their pages show them."""

from collections import defaultdict

import msgspec
from django.db.models import Window
from django.db.models.functions import RowNumber

from lobby.models import Membership, Removal
from lobby.names.queries import MEMBER_NAME
from lobby.presence.names import with_distinct_names
from lobby.protocol import Person, RoomView
from lobby.rooms import limits

_SETTINGS = ("host", "locked", "closed", "chat", "filtered", "name")


def read_rooms(ids: set[int]) -> defaultdict[int, list[RoomView]]:
    views: dict[str, RoomView] = {}
    rows = Membership.objects.beside(*ids).filter(room__archived=False).order_by("pk")
    fields = [f"room__{one}" for one in _SETTINGS]
    joined = []
    for code, player_id, name, *settings in rows.values_list(
        "room", "player", MEMBER_NAME, *fields
    ):
        room = views.setdefault(code, RoomView(code, [], *settings))
        room.members.append(Person(player_id, name))
        if player_id in ids:
            joined.append((player_id, room))
    for room in views.values():
        room.members[:] = with_distinct_names(room.members).values()

    removed = _removed_from([code for code, room in views.items() if room.host in ids])
    rooms = defaultdict(list)
    for player_id, room in joined:
        if room.host == player_id:
            room = msgspec.structs.replace(room, removed=removed[room.code])
        rooms[player_id].append(room)
    return rooms


def _removed_from(codes: list[str]) -> defaultdict[str, list[Person]]:
    removed = defaultdict(list)
    # The latest of each room's. The rest stay out too, but would swell every state.
    latest = Removal.objects.alias(age=Window(RowNumber(), partition_by="room", order_by="-pk"))
    rows = latest.filter(room__among=codes, age__lte=limits.REMOVALS.most).order_by("pk")
    for code, player_id, name in rows.values_list("room", "player", MEMBER_NAME):
        removed[code].append(Person(player_id, name))
    return removed
