"""Joining, pausing and leaving. Doing any of them twice is the same as doing it once."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.models import Player
from games.players.actions.players import note_seeking
from lobby.base.events import refresh_pages
from lobby.challenges.actions.challenges import close_with_outsiders
from lobby.models import Entry, Phase
from lobby.names.actions import choose_name, name_newcomer
from lobby.names.queries import Roll
from lobby.presence.actions import choose_circle
from lobby.presence.queries.circles import circles_of
from lobby.tournaments import limits
from lobby.tournaments.actions.locks import lock_for_request, require_unfinished


@transaction.atomic
def join(player_id: int, tournament_id: str, now: datetime, name: str | None = None) -> None:
    """Enter a tournament, end a pause, or come back after leaving, with one's points.

    A private one becomes the player's circle, whichever held them before. With no `name`, they
    have the one that its host knows them by.
    """
    tournament = lock_for_request(player_id, tournament_id)
    require_unfinished(tournament, now)
    entry = tournament.entries.filter(player=player_id).first()
    if entry and entry.state == Entry.State.REMOVED:
        raise RefusalError(Refusal.NOT_ALLOWED, _("You have been removed from this tournament."))
    if tournament.locked and not entry and player_id != tournament.host_id:
        raise RefusalError(
            Refusal.NOT_ALLOWED,
            _("This tournament takes no new players. Ask its host to let you in."),
        )
    player = Player.objects.get(pk=player_id)
    if tournament.public and circles_of([player_id], now)[player_id]:
        raise RefusalError(
            Refusal.NOT_ALLOWED,
            _("You are in a hidden room or a private tournament. Leave it to join a public one."),
        )
    if not entry:
        limits.PLAYERS.enforce(tournament.entries.ranked().count() + 1)
        entry = Entry(tournament=tournament, player=player, name=player.name)
        entry.scored_at = entry.ready_at = now
    elif entry.state != Entry.State.ACTIVE:
        entry.state, entry.ready_at = Entry.State.ACTIVE, entry.ready_at and now
    entry.joined_at = now
    entry.save()
    name_newcomer(Roll.of(tournament), player, now, name)
    if not tournament.public:
        choose_circle(entry, now)
    note_seeking([player_id], now)
    close_with_outsiders([player_id], now)
    refresh_pages([player_id])


@transaction.atomic
def rename(player_id: int, tournament_id: str, text: str, now: datetime) -> None:
    tournament = lock_for_request(player_id, tournament_id)
    require_unfinished(tournament, now)
    entry = tournament.entries.taking_part().filter(player=player_id).first()
    if not (entry and entry.player):
        raise RefusalError(Refusal.NOT_FOUND, _("You are not in this tournament."))
    choose_name(Roll.of(tournament), entry.player, text, now)


@transaction.atomic
def pause(player_id: int, tournament_id: str, now: datetime) -> None:
    """A game in progress goes on, and counts."""
    tournament = lock_for_request(player_id, tournament_id)
    require_unfinished(tournament, now)
    tournament.entries.taking_part().filter(player=player_id).update(state=Entry.State.PAUSED)


@transaction.atomic
def leave(player_id: int, tournament_id: str, now: datetime) -> None:
    """One who has had a game stays in the standings, as does one whom a lock would keep out.

    After the end, it only stops hiding them.
    """
    tournament = lock_for_request(player_id, tournament_id)
    own = tournament.entries.taking_part().filter(player=player_id)
    if tournament.phase_at(now) is not Phase.OVER and not tournament.locked:
        own.filter(last_opponent=None).delete()
    own.update(state=Entry.State.LEFT)
    refresh_pages([player_id])
