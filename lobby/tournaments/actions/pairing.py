"""Starting a tournament's games. A lease lets one process at a time do that."""

from contextlib import suppress
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Q

from games.base.refusals import RefusalError
from games.play.actions.start import start_online_game
from games.players.actions.players import lock_players
from lobby.models import Entry, Pairing, Tournament
from lobby.presence.queries.relations import who_may_play
from lobby.tournaments.actions.locks import lock_tournament
from lobby.tournaments.pairs import LEFT_OVER, Candidate, Pair, choose_pairs
from lobby.tournaments.queries.candidates import free_players, may_be_free_soon

LEASE = timedelta(seconds=5)
#: How long two who have just met wait for someone else to be free.
WAIT_BEFORE_A_REPEAT = timedelta(seconds=30)


def being_paired(now: datetime) -> list[str]:
    running = Tournament.objects.starting_games(now)
    return list(running.values_list("pk", flat=True))


def plan_round(tournament_id: str, now: datetime) -> tuple[UUID, list[Pair]] | None:
    """The games to start, and the lease under which to. None if there is nothing to do."""
    # Looking first spares SQLite a write lock every second.
    if not _choose(tournament_id, now)[0]:
        return None
    lease = uuid4()
    unleased = Tournament.objects.filter(Q(leased_until=None) | Q(leased_until__lte=now))
    if not unleased.filter(pk=tournament_id).update(pairer=lease, leased_until=now + LEASE):
        return None
    pairs, left_over = _choose(tournament_id, now)
    for one in left_over if pairs else ():
        _note_left_over(one)
    return lease, pairs


def start_game(tournament_id: str, lease: UUID, pair: Pair, now: datetime) -> None:
    """Start a pair's game, unless anything has changed since the round was planned."""
    with suppress(RefusalError), transaction.atomic():
        x, o = pair
        lock_players(x.player_id, o.player_id)
        tournament = lock_tournament(tournament_id)
        if not (tournament and tournament.pairer == lease and tournament_id in being_paired(now)):
            return
        if not (_take(x, against=o) and _take(o, against=x)):
            transaction.set_rollback(True)
            return
        names = Entry.objects.filter(pk__in=[x.id, o.id]).values_list("player", "name")
        game = start_online_game(
            x.player_id,
            o.player_id,
            now,
            variant=tournament.variant,
            time_control=tournament.clock,
            event=tournament.pk,
            event_names=dict(names),
        )
        Pairing.objects.create(tournament=tournament, game=game, x_id=x.id, o_id=o.id)
        Tournament.objects.filter(pk=tournament_id).update(leased_until=now + LEASE)


def end_round(tournament_id: str, lease: UUID) -> None:
    Tournament.objects.filter(pk=tournament_id, pairer=lease).update(pairer=None, leased_until=None)


def _choose(tournament_id: str, now: datetime) -> tuple[list[Pair], list[Candidate]]:
    """The pairs, and those who are left over."""
    free = free_players(tournament_id, now)
    if len(free) < 2:
        return [], free
    may_play = who_may_play([one.player_id for one in free], now)
    is_worth_waiting = may_be_free_soon(tournament_id, now)

    def may_repeat(one: Candidate, other: Candidate) -> bool:
        waited = now - max(one.ready_at, other.ready_at)
        return not is_worth_waiting or waited >= WAIT_BEFORE_A_REPEAT

    pairs = choose_pairs(free, lambda a, b: may_play(a.player_id, b.player_id), may_repeat)
    paired = {one.id for pair in pairs for one in pair}
    return pairs, [one for one in free if one.id not in paired]


@transaction.atomic
def _note_left_over(one: Candidate) -> None:
    lock_players(one.player_id)
    Entry.objects.filter(pk=one.id).update(priority=LEFT_OVER)


def _take(one: Candidate, against: Candidate) -> bool:
    unchanged = Entry.objects.filter(
        pk=one.id, player=one.player_id, state=Entry.State.ACTIVE, ready_at=one.ready_at
    )
    priority = max(0, one.priority - 1)
    return bool(unchanged.update(ready_at=None, last_opponent=against.id, priority=priority))
