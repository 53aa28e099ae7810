from collections.abc import Sequence
from datetime import datetime

from django.dispatch import receiver

from games.ai.review import MoveReview
from games.models import Game, Player
from games.players.signals import guest_merged
from games.study.reviews.signals import review_finished
from games.training.lessons.actions import move_passes
from games.training.practice.actions import exercises_in, keep_exercises, move_exercises
from games.training.puzzles.actions import move_attempts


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
