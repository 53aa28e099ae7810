from collections.abc import Sequence
from datetime import datetime

from django.dispatch import receiver

from games.ai.review import MoveReview
from games.engine import Position
from games.models import Game, Player
from games.play.price import Penalty
from games.play.signals import help_wanted
from games.players.signals import guest_merged
from games.study.reviews.signals import review_finished
from games.training.lessons.actions import move_passes
from games.training.practice.actions import exercises_in, keep_exercises, move_exercises
from games.training.puzzles.actions import move_attempts
from games.training.puzzles.penalties import penalties_for_puzzles


@receiver(guest_merged)
def on_guest_merged(guest: Player, account: Player, **kwargs: object) -> None:
    move_passes(guest, account)
    move_attempts(guest, account)
    move_exercises(guest, account)


@receiver(review_finished)
def on_review_finished(
    game: Game, moves: Sequence[MoveReview], now: datetime, **kwargs: object
) -> None:
    keep_exercises(game, exercises_in(game, moves), now)


@receiver(help_wanted)
def on_help_wanted(
    player: Player | None, positions: Sequence[Position], now: datetime, **kwargs: object
) -> list[Penalty]:
    return penalties_for_puzzles(player, positions, now)
