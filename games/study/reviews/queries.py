import msgspec
from django.db.models import QuerySet

from games.ai.review import REVIEWER_VERSION, MoveReview
from games.models import Game, Mode, Review


def reviewed_moves(game: Game) -> list[MoveReview]:
    """The moves that this version of the reviewer has stored so far."""
    review = Review.objects.filter(game=game, reviewer_version=REVIEWER_VERSION).first()
    return msgspec.convert(review.moves, list[MoveReview]) if review else []


def moves_taken_over(game: Game) -> int:
    """How many moves a game that is played on from another of its player's has in common with it.

    They were on the board as it began, and may have been the opponent's.
    """
    if game.mode != Mode.COMPUTER or not game.assisted or not game.moves:
        return 0
    earlier = Game.objects.of(*game.player_ids).filter(created_at__lt=game.created_at)
    alike = earlier.filter(start=game.start, moves__startswith=game.move_list[0])
    others = [moves.split() for moves in alike.values_list("moves", flat=True)]
    for ply, move in enumerate(game.move_list):
        if not (others := [other for other in others if other[ply : ply + 1] == [move]]):
            return ply
    return game.ply


def queued_reviews() -> QuerySet[Review]:
    """The longest waiting first."""
    return Review.objects.filter(requested_at__isnull=False).order_by("requested_at")


def awaited_reviews() -> QuerySet[Review]:
    """The queued reviews that their own pages have asked for."""
    return queued_reviews().filter(in_background=False)
