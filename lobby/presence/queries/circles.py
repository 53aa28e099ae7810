"""Who may meet whom. A *circle* is a hidden (`closed`) room or a private tournament.

Someone who is in a circle meets only those who share one, and nobody else sees them.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from operator import itemgetter

from django.db.models import Q, QuerySet, Value

from games.models import Player
from lobby.models import Entry, Membership

Circles = frozenset[str]

#: A tournament that is for another day hides its players only for this long after they join.
HIDDEN_WHILE_WAITING = timedelta(hours=3)
#: Long enough for the last games to be played out.
HIDDEN_AFTER_THE_END = timedelta(minutes=15)


def may_meet(one: Circles, other: Circles) -> bool:
    return not (one or other) or not one.isdisjoint(other)


def circles_of(player_ids: Collection[int], now: datetime) -> defaultdict[int, Circles]:
    """Rooms by their codes and tournaments by their ids, in one query.

    For a member of hidden rooms, only the circles of the latest one's host count. Otherwise
    anyone who shared some other room with them could reach them by closing it.
    """
    rooms = _in_closed_rooms().filter(player__among=player_ids)
    entries = hidden_entries(now).filter(player__among=player_ids)
    rows = rooms.values_list("joined_at", "player", "room", "room__host", Value(True)).union(
        entries.values_list("joined_at", "player", "tournament", "tournament__host", Value(False)),
        all=True,
    )
    keepers = {
        player_id: host
        for _joined_at, player_id, _circle, host, is_room in sorted(rows, key=itemgetter(0))
        if is_room and host != player_id
    }
    circles: defaultdict[int, Circles] = defaultdict(frozenset)
    for _joined_at, player_id, circle, host, _is_room in rows:
        if keepers.get(player_id, host) == host:
            circles[player_id] |= {circle}
    return circles


def count_within_reach(players: QuerySet[Player], viewer_id: int | None, now: datetime) -> int:
    if own := circles_of([viewer_id], now)[viewer_id] if viewer_id else None:
        others = circles_of(list(players.values_list("pk", flat=True)), now)
        return sum(may_meet(own, circles) for circles in others.values())
    entries = hidden_entries(now).exclude(player=None)
    inside = Q(pk__in=_in_closed_rooms().values("player")) | Q(pk__in=entries.values("player"))
    return players.exclude(inside).count()


def hidden_entries(now: datetime) -> QuerySet[Entry]:
    is_on = Q(tournament__starts_at__lte=now) | Q(joined_at__gt=now - HIDDEN_WHILE_WAITING)
    lasts = Q(tournament__ends_at=None) | Q(tournament__ends_at__gt=now - HIDDEN_AFTER_THE_END)
    return Entry.objects.taking_part().filter(is_on, lasts, tournament__public=False)


def _in_closed_rooms() -> QuerySet[Membership]:
    return Membership.objects.filter(room__closed=True)
