"""Steps that keep tournaments right when a player signs in, is banned or is deleted."""

from datetime import datetime

from games.models import Player
from lobby.models import Entry, Phase, Tournament


def move_entries(guest: Player, account: Player, now: datetime) -> None:
    """Give an account its guest's entries. Of two, the better is kept, or guests could farm."""
    guest.tournaments_hosted.update(host=account)
    for entry in guest.entries.filter(tournament__in=account.entries.values("tournament")):
        both = [entry, account.entries.get(tournament=entry.tournament_id)]
        kept, dropped = sorted(both, key=lambda one: -one.points)
        if entry.tournament.phase_at(now) is not Phase.OVER:  # final standings never change
            is_removed = Entry.State.REMOVED in (kept.state, dropped.state)
            # The guest is the one who is at the screen.
            kept.state = Entry.State.REMOVED if is_removed else entry.state
            kept.joined_at, kept.precedence = entry.joined_at, entry.precedence
            dropped.state = Entry.State.REMOVED
            _take_over_game(kept, dropped)
        dropped.player, dropped.name = None, ""
        dropped.save()
        kept.save()
    guest.entries.update(player=account)


def withdraw_entries(player: Player, state: Entry.State, now: datetime) -> None:
    """Withdraw a player whose game has been forfeited. A tournament that they started runs on."""
    entries = player.entries.exclude(state=Entry.State.REMOVED)
    entries.filter(tournament__in=Tournament.objects.unstarted(now)).delete()
    entries.filter(tournament__in=Tournament.objects.running(now)).update(state=state)
    Tournament.objects.filter(host=player).unstarted(now).delete()


def _take_over_game(kept: Entry, dropped: Entry) -> None:
    if kept.ready_at and not dropped.ready_at:
        dropped.pairings_as_x.filter(is_over=False).update(x=kept)
        dropped.pairings_as_o.filter(is_over=False).update(o=kept)
        kept.ready_at, kept.last_opponent = None, dropped.last_opponent
