"""Removing players: at their own request, or as idle guests with nothing to lose."""

from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef

from games.models import Player
from games.players.actions.players import lock_with_bots
from games.players.signals import player_about_to_leave, player_leaving
from games.sockets.actions.connections import disconnect

IDLE_GUESTS_KEPT_FOR = timedelta(days=30)
#: Sockets wait for the database while a sweep runs, so each one is kept short.
GUESTS_A_SWEEP = 500


def erase_player(player: Player, now: datetime) -> None:
    """Delete a player, their bots and their user. Opponents keep games, with an empty seat."""
    player_about_to_leave.send(Player, player=player, now=now)
    with transaction.atomic():
        # User, players, games: the order in which a sign-in and a game's ending take their locks.
        User.objects.filter(player=player).select_for_update(of=("self",)).first()
        for leaver in lock_with_bots(player):
            player_leaving.send(Player, player=leaver, now=now)
            disconnect(leaver.pk)
            (leaver.user or leaver).delete()


@transaction.atomic
def clear_idle_guests(now: datetime) -> None:
    """Delete long-absent guests to whom nothing, in any app, refers."""
    idle = Player.objects.guests().filter(banned=False, last_visit__lt=now - IDLE_GUESTS_KEPT_FOR)
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel):
            rows = relation.field.model._base_manager
            idle = idle.exclude(Exists(rows.filter(**{relation.field.name: OuterRef("pk")})))
    doomed = idle.select_for_update(skip_locked=True).values_list("pk", flat=True)
    Player.objects.filter(pk__in=list(doomed[:GUESTS_A_SWEEP])).delete()
