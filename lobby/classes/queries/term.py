"""The table for the term: the sum of the standings of a class's tournaments."""

from typing import NamedTuple

from django.db.models import Count, Max, Sum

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
    entries = Entry.objects.ranked().filter(tournament__room=room, has_played=True)
    sums = (Sum(part) for part in ("points", "wins", "draws", "losses"))
    by_player = entries.exclude(player=None).order_by().values_list("player")
    totals = list(by_player.annotate(*sums, Count("pk"), Max("pk")))
    names = _names_in(room, [latest_entry for *_rest, latest_entry in totals])
    rows: list[TermRow] = []
    ranked = sorted(totals, key=lambda row: (-row[1], -row[2], names[row[0]]))
    for place, (player_id, points, wins, *rest, _latest_entry) in enumerate(ranked, 1):
        is_tied = rows and (rows[-1].points, rows[-1].wins) == (points, wins)
        rank = rows[-1].rank if is_tied else place
        rows.append(TermRow(rank, player_id, names[player_id], points, wins, *rest))
    return rows


def _names_in(room: Room, entry_ids: list[int]) -> dict[int, str]:
    """By player: the entry's, unless the teacher has given them another since."""
    # A member who has played under a name gives way to a pupil who is given it later.
    entries = Entry.objects.filter(pk__in=entry_ids).order_by("-player__is_pupil", "player")
    rows = list(entries.values_list("player", "name", "player__banned"))
    aliases = Alias.objects.filter(host=room.host_id, player__memberships__room=room, is_given=True)
    given = dict(aliases.values_list("player", "name"))
    people = with_distinct_names(Person(pk, given.get(pk, name)) for pk, name, _is_banned in rows)
    return {pk: str(ANONYMOUS) if is_banned else people[pk].name for pk, _name, is_banned in rows}
