"""Whoever leaves a class is an outsider from then on, and keeps no way to reach its pupils."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.db.models import Q

from games.base.refusals import RefusalError
from games.models import Ending
from games.play import pace
from games.play.actions.seats import forfeit
from lobby.challenges.actions.challenges import close_all
from lobby.models import Challenge, Closure, Entry, Friendship, Room


def part_from_pupils(room: Room, player_id: int, now: datetime) -> None:
    pupils = list(room.memberships.with_cards().values_list("player", flat=True))
    entries = Entry.objects.taking_part().filter(tournament__room=room, player=player_id)
    entries.update(state=Entry.State.LEFT)
    Friendship.objects.of(player_id).filter(Q(asker__in=pupils) | Q(asked__in=pupils)).delete()
    with_pupils = Q(challenger__in=pupils) | Q(opponent__in=pupils)
    close_all(Challenge.objects.open(now).of(player_id).filter(with_pupils), Closure.CANCELLED, now)
    # Afterwards, since an ending locks both players, and players are locked before a room.
    transaction.on_commit(lambda: _forfeit_games(player_id, pupils, now))


def _forfeit_games(player_id: int, pupils: list[int], now: datetime) -> None:
    playing = pace.in_progress().of(player_id).filter(Q(x__in=pupils) | Q(o__in=pupils))
    for game_id in playing.values_list("pk", flat=True):
        with suppress(RefusalError):  # it has just been deleted
            forfeit(game_id, now, player_id, Ending.ABANDONMENT)
