"""Giving back the time that the site cost, and only then enforcing deadlines."""

import logging
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import F, Min, QuerySet

from games.base.refusals import RefusalError
from games.engine import Mark
from games.models import Connection, Game, Mode, Process
from games.models.game import GameQuerySet
from games.play import pace
from games.play.actions.change import game_action
from games.play.actions.finish import enforce_deadline
from games.play.clock import ms_between
from games.sockets.actions.heartbeats import STALL_AFTER

logger = logging.getLogger(__name__)

#: An outage this long extends every days game. A shorter one, those due within so long of it.
LONG_OUTAGE = timedelta(minutes=15)

_COUNTDOWNS = "turn_started_at", "deadline", "x_away_since", "o_away_since"


def give_back_site_outage(since: datetime, all_back_at: datetime, now: datetime) -> None:
    if now - since >= LONG_OUTAGE:
        days_games = pace.in_progress_at(pace.DAYS)
        _extend(days_games.exclude(given_back_until__gt=since + LONG_OUTAGE), since, all_back_at)
    owed = _short_of_time(all_back_at)
    if game_ids := [pk for games in owed for pk in games.values_list("pk", flat=True)]:
        logger.info("Giving back an outage of %s to %d games", now - since, len(game_ids))
        give_back_to_games(game_ids, since, all_back_at, now)


def give_back_stall(stalled: Process, since: datetime, now: datetime) -> None:
    """A busy machine stalls too, so this must be quick, or it would cause the next stall."""
    seats = Connection.objects.filter(game__isnull=False)
    here = seats.filter(process=stalled).values("game")
    only_elsewhere = seats.exclude(game__in=here).values("game")
    for games in _short_of_time(now):
        owed = games.exclude(pk__in=only_elsewhere).exclude(given_back_until__gte=now)
        partly_repaid = owed.filter(given_back_until__gt=since).order_by()
        for until in partly_repaid.values_list("given_back_until", flat=True).distinct():
            assert until
            _extend(owed.filter(given_back_until=until), until, now)
        _extend(owed.exclude(given_back_until__gt=since), since, now)


def give_back_to_games(game_ids: list[str], start: datetime, end: datetime, now: datetime) -> None:
    owed = pace.in_progress().filter(pk__among=game_ids).exclude(given_back_until__gte=end)
    for game_id in owed.values_list("pk", flat=True):
        with suppress(RefusalError):  # it has just been deleted
            give_back_time(game_id, now, start, end)


def give_back_process_outage(silent: Process, all_back_at: datetime, now: datetime) -> None:
    _give_back_seats(silent, silent.connections.all(), all_back_at, now)


def give_back_to_returners(game_ids: Collection[str], now: datetime) -> None:
    """Repay those who are back by another process, before theirs is known to have died."""
    seats = Connection.objects.filter(game__in=game_ids)
    quiet = Process.objects.filter(heartbeat_at__lt=now - STALL_AFTER)
    for process in quiet.filter(pk__in=seats.values("process")):
        _give_back_seats(process, seats.filter(process=process), process.heartbeat_at, now)


def set_games_back(by: timedelta) -> None:
    moments = *_COUNTDOWNS, "given_back_until", "waits_until"
    pace.in_progress().update(**{name: F(name) - by for name in moments}, version=F("version") + 1)


def enforce_deadlines(process_id: UUID) -> None:
    """End the overdue games whose players can be shown to have had a working site."""
    up_until = Process.objects.filter(pk=process_id).values_list("heartbeat_at", flat=True).first()
    if not up_until:
        return
    for game in Game.objects.filter(mode=Mode.ONLINE, deadline__lte=up_until):
        # A player's process may hold a move, or owe time. It will soon have a heartbeat or expire.
        in_doubt = game.connections.filter(process__heartbeat_at__lt=game.deadline)
        if not in_doubt.exists():
            enforce_deadline(game.pk, up_until, game.version)


@game_action
def give_back_time(game: Game, now: datetime, start: datetime, end: datetime) -> None:
    """Take the time from `start` to `end` off every countdown. No moment is given back twice."""
    start = max(start, game.given_back_until or start)
    if game.is_over or end <= start:
        return
    game.given_back_until = end
    game.outage_ms += ms_between(start, end)

    def lost_since(moment: datetime) -> timedelta:
        return max(timedelta(0), end - max(start, moment))

    resumed_at = game.turn_started_at + lost_since(game.turn_started_at)
    game.given_back_ms += ms_between(game.turn_started_at, resumed_at)
    game.turn_started_at = resumed_at
    for side in Mark:
        if since := game.away_since(side):
            game.set_away_since(side, since + lost_since(since))


def _short_of_time(outage_end: datetime) -> list[GameQuerySet]:
    nearly_due = pace.in_progress_at(pace.DAYS).filter(deadline__lte=outage_end + LONG_OUTAGE)
    return [pace.in_progress_at(pace.LIVE), nearly_due]


def _extend(games: GameQuerySet, start: datetime, end: datetime) -> None:
    """Give time back to any number of games in one statement. Sockets notice the version."""
    lost_ms = ms_between(start, end)
    games.update(
        **{name: F(name) + (end - start) for name in _COUNTDOWNS},
        given_back_until=end,
        given_back_ms=F("given_back_ms") + lost_ms,
        outage_ms=F("outage_ms") + lost_ms,
        version=F("version") + 1,
    )


def _give_back_seats(
    silent: Process, seats: QuerySet[Connection], all_back_at: datetime, now: datetime
) -> None:
    games_by_end = defaultdict(list)
    for game_id, end in _outage_ends(silent, seats, all_back_at).items():
        if end > silent.heartbeat_at:
            games_by_end[end].append(game_id)
    for end, game_ids in games_by_end.items():
        give_back_to_games(game_ids, silent.heartbeat_at, end, now)


def _outage_ends(
    silent: Process, seats: QuerySet[Connection], all_back_at: datetime
) -> dict[str, datetime]:
    """When the loss of a process stops mattering to each game that had a player on it."""
    lost = seats.filter(game__isnull=False, game__finished_at=None)
    elsewhere = Connection.objects.filter(game__in=lost.values("game")).exclude(process=silent)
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
