from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from django.dispatch import receiver

from games.engine import Position
from games.models import Game, Player
from games.play.price import Stake
from games.play.signals import help_wanted
from games.players.signals import guest_merged
from games.study.reviews.signals import review_finished
from games.training.lessons.actions import move_passes
from games.training.practice.actions import keep_exercises, move_exercises
from games.training.puzzles.actions import move_attempts

if TYPE_CHECKING:
    from games.ai.review import MoveReview


@receiver(guest_merged)
def adopt(guest: Player, account: Player, **kwargs: object) -> None:
    move_passes(guest, account)
    move_attempts(guest, account)
    move_exercises(guest, account)


@receiver(review_finished)
def set_exercises(
    game: Game, moves: Sequence["MoveReview"], now: datetime, **kwargs: object
) -> None:
    # The reviewer brings the compiler with it, as the puzzles do below.
    from games.training.practice.findings import exercises_in  # noqa: PLC0415

    keep_exercises(game, exercises_in(game, moves), now)


@receiver(help_wanted)
def name_stakes(
    player: Player | None, positions: Sequence[Position], now: datetime, **kwargs: object
) -> list[Stake]:
    # The puzzles bring the compiler with them, which commands such as `migrate` can do without.
    from games.training.puzzles.stakes import puzzles_at_stake  # noqa: PLC0415

    return puzzles_at_stake(player, positions, now)
