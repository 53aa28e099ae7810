from datetime import datetime

from django.dispatch import receiver

from games.alerts.actions import queue, subscriptions
from games.models import Game, Player
from games.play.signals import days_game_changed
from games.players.signals import guest_merged, player_banned


@receiver(days_game_changed)
def on_days_game_changed(game: Game, before: Game, now: datetime, **kwargs: object) -> None:
    queue.queue_game_alerts(game, before, now)


@receiver(guest_merged)
def on_guest_merged(guest: Player, account: Player, **kwargs: object) -> None:
    subscriptions.move_subscriptions(guest, account)


@receiver(player_banned)
def on_player_banned(player: Player, **kwargs: object) -> None:
    subscriptions.drop_all_of(player)
