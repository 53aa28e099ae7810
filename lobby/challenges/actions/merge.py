"""Moving a guest's challenges to the account that they signed in to."""

from datetime import datetime

from games.models import Player
from games.players.actions.players import note_seeking
from lobby.base.events import refresh_pages
from lobby.challenges.actions.challenges import close_all
from lobby.models import Challenge, Closure, Kind


def move_challenges(guest: Player, account: Player, now: datetime) -> None:
    waiting = Challenge.objects.open(now)
    # Nobody can play themselves, or stand in the queue twice.
    close_all(waiting.of(guest.pk).of(account.pk), Closure.CANCELLED, now)
    seeks = waiting.filter(kind=Kind.QUICK)
    queued_at = seeks.filter(challenger=account).values("pace")
    close_all(seeks.filter(challenger=guest, pace__in=queued_at), Closure.CANCELLED, now)
    refresh_pages(
        player_id for challenge in waiting.of(guest.pk) for player_id in challenge.player_ids
    )
    if guest.sought_game_at:
        note_seeking([account.pk], now)
    guest.challenges_made.update(challenger=account)
    guest.challenges_received.update(opponent=account)
