"""Each player's rooms, as their pages show them."""

from collections import defaultdict
from typing import NamedTuple

import msgspec
from django.db.models import Window
from django.db.models.functions import RowNumber

from lobby.models import Membership, Removal
from lobby.presence.names import with_distinct_names
from lobby.protocol import Person, RoomView
from lobby.rooms import limits

_SETTINGS = ("host", "locked", "closed", "chat", "filtered", "name")


class Rooms(NamedTuple):
    """Rooms as pages show them, by player."""

    views: defaultdict[int, list[RoomView]]
    #: The names that hosts have given to the members of their rooms.
    aliases: defaultdict[int, dict[int, str]]


def read_rooms(ids: set[int]) -> Rooms:
    views: dict[str, RoomView] = {}
    aliases: defaultdict[str, dict[int, str]] = defaultdict(dict)
    rows = Membership.objects.beside(*ids).filter(room__archived=False).order_by("pk")
    fields = ("room", "player", "player__name", "alias", *(f"room__{one}" for one in _SETTINGS))
    joined = []
    for code, player_id, name, alias, *settings in rows.values_list(*fields):
        room = views.setdefault(code, RoomView(code, [], *settings))
        room.members.append(Person(player_id, alias or name))
        if alias:
            aliases[code][player_id] = alias
        if player_id in ids:
            joined.append((player_id, room))
    for room in views.values():
        room.members[:] = with_distinct_names(room.members).values()

    removed = _removed_from([code for code, room in views.items() if room.host in ids])
    rooms = Rooms(defaultdict(list), defaultdict(dict))
    for player_id, room in joined:
        if room.host == player_id:
            room = msgspec.structs.replace(room, removed=removed[room.code])
        rooms.views[player_id].append(room)
        rooms.aliases[player_id] |= aliases[room.code]
    return rooms


def _removed_from(codes: list[str]) -> defaultdict[str, list[Person]]:
    removed = defaultdict(list)
    # The latest of each room's. The rest stay out too, but would swell every state.
    latest = Removal.objects.alias(age=Window(RowNumber(), partition_by="room", order_by="-pk"))
    rows = latest.filter(room__among=codes, age__lte=limits.REMOVALS.most).order_by("pk")
    for code, player_id, name in rows.values_list("room", "player", "player__name"):
        removed[code].append(Person(player_id, name))
    return removed
