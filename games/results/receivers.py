from django.dispatch import receiver

from games.models import Player
from games.players.signals import guest_merged
from games.results.actions import move_beaten_opponents, move_best_scores


@receiver(guest_merged)
def on_guest_merged(guest: Player, account: Player, **kwargs: object) -> None:
    move_best_scores(guest, account)
    move_beaten_opponents(guest, account)
