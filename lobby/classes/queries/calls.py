"""Who is being called to a class's tournament."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from games.models import Player
from lobby.models import Entry, Tournament
from lobby.protocol import ClassCall


def calls_for(player_ids: Collection[int], now: datetime) -> defaultdict[int, list[ClassCall]]:
    """One who was paused for missing a game is called again: they may have changed tablets."""
    calls: defaultdict[int, list[ClassCall]] = defaultdict(list)
    if not player_ids:
        return calls
    running = Tournament.objects.starting_games(now)
    rows = running.filter(room__memberships__player__among=player_ids).order_by("starts_at")
    members = list(rows.values_list("pk", "room__name", "host", "room__memberships__player"))
    entries = Entry.objects.filter(tournament__in={row[0] for row in members})
    answered = set(entries.exclude(state=Entry.State.MISSED).values_list("tournament", "player"))
    for tournament_id, class_name, host_id, player_id in members:
        if player_id != host_id and (tournament_id, player_id) not in answered:
            calls[player_id].append(ClassCall(tournament_id, class_name))
    return calls


def may_be_called(player: Player, now: datetime) -> bool:
    """Whether their pages should listen. Doing so lists them as online, to their circle."""
    joined = list(player.memberships.in_classes().exclude(room__host=player))
    is_with_a_class = any(not one.stepped_out for one in joined)
    return is_with_a_class or bool(joined and calls_for([player.pk], now))
