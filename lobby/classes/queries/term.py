"""The table for the term: the sum of the standings of a class's tournaments."""

from typing import NamedTuple

from django.db.models import Count, QuerySet, Sum

from games.models.player import ANONYMOUS
from lobby.models import Alias, Entry, Room
from lobby.presence.names import with_distinct_names
from lobby.protocol import Person


class TermRow(NamedTuple):
    rank: int
    player_id: int
    name: str
    points: int
    wins: int
    draws: int
    losses: int
    tournaments: int


def term_table(room: Room) -> list[TermRow]:
    """Of those who have had a game that counted. Equal points and wins share a place."""
    entries = (
        Entry.objects.ranked().filter(tournament__room=room, has_played=True).exclude(player=None)
    )
    sums = (Sum(part) for part in ("points", "wins", "draws", "losses"))
    totals = entries.order_by().values_list("player").annotate(*sums, Count("pk"))
    names = _names_in(room, entries)
    rows: list[TermRow] = []
    ranked = sorted(totals, key=lambda row: (-row[1], -row[2], names[row[0]]))
    for place, (player_id, points, wins, *rest) in enumerate(ranked, 1):
        is_tied = rows and (rows[-1].points, rows[-1].wins) == (points, wins)
        rank = rows[-1].rank if is_tied else place
        rows.append(TermRow(rank, player_id, names[player_id], points, wins, *rest))
    return rows


def _names_in(room: Room, entries: QuerySet[Entry]) -> dict[int, str]:
    """Each player's in their latest results, unless the teacher has given them another since."""
    pupil_ids = set(room.memberships.with_cards().values_list("player", flat=True))
    names = dict(entries.order_by("pk").values_list("player", "name"))
    given = Alias.objects.filter(host=room.host_id, player__memberships__room=room, is_given=True)
    names |= dict(given.values_list("player", "name"))
    # A member who has played under a name gives way to a pupil who is given it later.
    pupils_first = sorted(names, key=lambda pk: (pk not in pupil_ids, pk))
    distinct = with_distinct_names(Person(pk, names[pk]) for pk in pupils_first)
    names = {pk: person.name for pk, person in distinct.items()}
    banned = entries.filter(player__banned=True).values_list("player", flat=True)
    return names | dict.fromkeys(banned, str(ANONYMOUS))
