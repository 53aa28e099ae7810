"""Heartbeats, and giving back the time that they show the site was down."""

import logging
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Count, Max, Min

from games.actions.change import game_action
from games.actions.finish import enforce_deadline
from games.actions.presence import close_connections
from games.clock import ms_between
from games.engine import Mark
from games.models import Connection, Game, Mode, Process

logger = logging.getLogger(__name__)

#: Heartbeats come every second, so a silence this long from every process was an outage.
OUTAGE_AFTER = timedelta(seconds=3)
#: A process that is silent for this long is taken for dead.
DEAD_AFTER = timedelta(seconds=10)
#: Pages try to reconnect at least this often, so an outage lasts this much longer for them.
RECONNECT_TIME = timedelta(seconds=5)
#: A crowd takes longer still, since a slow machine opens only about this many sockets a second.
SOCKETS_A_SECOND = 25


def give_back_site_outage(now: datetime) -> None:
    """Make good any time when no process was up. Call it just before `beat`."""
    last_beat = Process.objects.aggregate(last=Max("beat_at"))["last"]
    if last_beat and now - last_beat > OUTAGE_AFTER:
        game_ids = Game.objects.live().values_list("pk", flat=True)
        if game_ids:
            logger.info("Giving back an outage of %s to %d games", now - last_beat, len(game_ids))
        crowd = Process.objects.annotate(held=Count("connections")).aggregate(most=Max("held"))
        all_back_at = now + _time_to_reconnect(crowd["most"] or 0)
        for game_id in game_ids:
            give_back_time(game_id, now, last_beat, all_back_at)


def beat(process_id: UUID, now: datetime, **identity: str) -> None:
    if not Process.objects.filter(pk=process_id).update(beat_at=now):
        Process.objects.create(pk=process_id, beat_at=now, **identity)


def expire_dead_processes(now: datetime) -> None:
    for process in Process.objects.filter(beat_at__lt=now - DEAD_AFTER):
        held = list(process.connections.values_list("pk", flat=True))
        for game_id, end in _outage_ends(process, now + _time_to_reconnect(len(held))).items():
            give_back_time(game_id, now, process.beat_at, end)
        close_connections(held, now)
        Process.objects.filter(pk=process.pk, beat_at=process.beat_at).delete()


def enforce_deadlines(process_id: UUID, now: datetime) -> None:
    """End the overdue games whose players can be shown to have had a working site."""
    up_until = Process.objects.filter(pk=process_id).values_list("beat_at", flat=True).first()
    if not up_until:
        return
    for game in Game.objects.filter(mode=Mode.ONLINE, deadline__lte=up_until):
        # The mover's process may have just died. It will soon either beat or expire.
        in_doubt = Connection.objects.filter(
            game=game, player=game.player_id(game.turn), process__beat_at__lt=game.deadline
        )
        if not in_doubt.exists():
            enforce_deadline(game.pk, now)


@game_action
def give_back_time(game: Game, now: datetime, start: datetime, end: datetime) -> None:
    """Take the time from `start` to `end` off every countdown. No moment is given back twice."""
    start = max(start, game.given_back_until or start)
    if game.is_over or end <= start:
        return
    game.given_back_until = end

    def lost_since(moment: datetime) -> timedelta:
        return max(timedelta(0), end - max(start, moment))

    resumed_at = game.turn_started_at + lost_since(game.turn_started_at)
    game.given_back_ms += ms_between(game.turn_started_at, resumed_at)
    game.turn_started_at = resumed_at
    for side in Mark:
        if since := game.away_since(side):
            game.set_away_since(side, since + lost_since(since))


def _outage_ends(dead: Process, all_back_at: datetime) -> dict[str, datetime]:
    """When the loss of a process stops mattering to each game that had a player on it."""
    lost = dead.connections.exclude(game=None)
    elsewhere = Connection.objects.filter(game__in=lost.values("game")).exclude(process=dead)
    returns = elsewhere.values_list("game", "player").annotate(Min("opened_at"))
    back_at = {(game_id, player_id): at for game_id, player_id, at in returns}
    ends: dict[str, datetime] = {}
    for connection in lost.select_related("game"):
        game, player_id = connection.game, connection.player_id
        assert game
        back = back_at.get((game.pk, player_id))
        # The turn can pass at any moment to someone who is not back yet.
        if not back or game.player_id(game.turn) == player_id:
            end = back or all_back_at
            ends[game.pk] = max(end, ends.get(game.pk, end))
    return ends


def _time_to_reconnect(sockets: int) -> timedelta:
    return RECONNECT_TIME + timedelta(seconds=sockets // SOCKETS_A_SECOND)
