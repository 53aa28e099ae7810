"""Who may have the computer's help, and on which positions. Every route that gives it asks here."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from django.db.models.functions import Length
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.engine import Position
from games.models import Game, Mode, Player
from games.models.game import GameQuerySet
from games.play import pace
from games.play.position_bits import (
    OPENING_PLIES,
    Marks,
    images,
    keys_within_a_move,
    marks_after,
)


def require_help_allowed(player: Player | None, positions: Iterable[Position]) -> None:
    """Refuse a player in a live game or near their own days game, and anyone near a rated one."""
    if player and pace.in_progress_at(pace.LIVE).of(player.pk).exists():
        raise RefusalError(
            Refusal.PLAYING, _("The computer cannot help until your online game ends.")
        )
    telling = [position for position in positions if position.ply >= OPENING_PLIES - 1]
    if player and telling and _is_from_a_days_game_of(player, telling):
        raise RefusalError(
            Refusal.LIVE_POSITION,
            _("The computer cannot help with a game that you are still playing."),
        )
    if telling and _is_in_a_rated_game(telling):
        raise RefusalError(
            Refusal.LIVE_POSITION,
            _("A rated game is being played at this position. Try again once it moves on."),
        )


def games_helped_by(player: Player | None, positions: Iterable[Position]) -> list[str]:
    """The ids of the player's unfinished games that are no longer unaided once these are analysed.

    A position that a game has left behind is no help in it, since an undo is help already.
    """
    # Any two games may open alike, and that is no help in either.
    asked = _by_ply(position for position in positions if position.ply > OPENING_PLIES)
    if not (player and asked):
        return []
    own = Game.objects.of(player.pk).filter(mode__in=[Mode.COMPUTER, Mode.SAME_DEVICE])
    # A player may have given up hundreds, so few rows are fetched, and little of each.
    unaided = own.filter(finished_at=None, assisted=False).alias(plies=(Length("moves") + 1) / 3)
    near = unaided.filter(plies__range=(min(asked) - 1, max(asked) + 1)).values_list("pk", "moves")
    return [pk for pk, moves in near if _is_within_a_move(marks_after(moves), asked)]


def positions_of(game: Game) -> list[Position]:
    return list(accumulate(game.move_list, Position.play, initial=game.start_position))


def _is_from_a_days_game_of(player: Player, positions: list[Position]) -> bool:
    """Whether a position is near, or follows from, one of the player's days games."""
    return any(
        (marks & ~image).bit_count() <= 1
        for marks in _past_the_opening(pace.in_progress_at(pace.DAYS).of(player.pk))
        for position in positions
        for image in images(position)
        if not marks & ~image or not image & ~marks
    )


def _is_in_a_rated_game(positions: list[Position]) -> bool:
    asked = _by_ply(positions)
    live = _past_the_opening(pace.in_progress_at(pace.LIVE).filter(rated=True))
    if any(_is_within_a_move(marks, asked) for marks in live):
        return True
    days = Game.objects.filter(position_key__gt="")
    keys = (key for position in positions for key in keys_within_a_move(position))
    return days.exists() and days.filter(position_key__among=set(keys)).exists()


def _past_the_opening(games: GameQuerySet) -> Iterator[Marks]:
    every = map(marks_after, games.values_list("moves", flat=True))
    return (marks for marks in every if marks.bit_count() >= OPENING_PLIES)


def _is_within_a_move(marks: Marks, asked: dict[int, set[Marks]]) -> bool:
    # The best line of the position before, and the scores of those after, give it away too.
    ply = marks.bit_count()
    nearby = (other for step in (-1, 0, 1) for other in asked.get(ply + step, ()))
    return any((marks ^ other).bit_count() <= 1 for other in nearby)


def _by_ply(positions: Iterable[Position]) -> dict[int, set[Marks]]:
    return {position.ply: set(images(position)) for position in positions}
