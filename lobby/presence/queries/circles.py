"""Who may meet whom. A *circle* is a hidden (`closed`) room or a private tournament.

Someone who is in a circle meets only those who share one, and nobody else sees them.
"""

import math
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When

from games.models import Player
from lobby.models import Entry, Membership

Circles = frozenset[str]

#: Long enough for the last games to be played out.
HIDDEN_AFTER_THE_END = timedelta(minutes=15)


def may_meet(one: Circles, other: Circles) -> bool:
    return not (one or other) or not one.isdisjoint(other)


def circles_of(player_ids: Collection[int], now: datetime) -> defaultdict[int, Circles]:
    """Rooms by their codes and tournaments by their ids, in one query.

    The one with the highest precedence holds, and with it the player's others that the same
    host has made. `lobby.presence.actions` sets precedence.
    """
    rooms = _in_closed_rooms().filter(player__among=player_ids)
    entries = hidden_entries(now).filter(player__among=player_ids)
    # Or a stranger could add their room to a teacher's circles by handing it over.
    maker = Case(When(room__handed_over=False, then=F("room__host")))
    rows = entries.values_list("player", "tournament", "tournament__host", "precedence").union(
        rooms.values_list("player", "room", maker, "precedence"), all=True
    )
    ranked = sorted(rows, key=lambda row: (-math.inf if row[3] is None else row[3], row[1]))
    holding = {player_id: host or circle for player_id, circle, host, _precedence in ranked}
    circles: defaultdict[int, Circles] = defaultdict(frozenset)
    for player_id, circle, host, _precedence in ranked:
        if holding[player_id] == (host or circle):
            circles[player_id] |= {circle}
    return circles


def is_kept_from(tournament_id: str, circles: Circles) -> bool:
    """Whether an entrant is held by another circle, and so gets no games there."""
    return bool(circles) and tournament_id not in circles


def count_within_reach(players: QuerySet[Player], viewer_id: int | None, now: datetime) -> int:
    if own := circles_of([viewer_id], now)[viewer_id] if viewer_id else None:
        others = circles_of(list(players.values_list("pk", flat=True)), now)
        return sum(may_meet(own, circles) for circles in others.values())
    rooms, entries = (
        Exists(places.filter(player=OuterRef("pk")))
        for places in (_in_closed_rooms(), hidden_entries(now))
    )
    return players.exclude(rooms).exclude(entries).count()


def hidden_entries(now: datetime) -> QuerySet[Entry]:
    lasts = Q(tournament__ends_at=None) | Q(tournament__ends_at__gt=now - HIDDEN_AFTER_THE_END)
    return Entry.objects.taking_part().filter(lasts, tournament__public=False)


def _in_closed_rooms() -> QuerySet[Membership]:
    return Membership.objects.filter(room__closed=True, stepped_out=False)
