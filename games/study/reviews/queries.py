from datetime import datetime
from typing import NamedTuple

import msgspec
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from games.ai.review import REVIEWER_VERSION, MoveReview
from games.models import Game, Review

_MOVES = msgspec.json.Decoder(list[MoveReview])


class Place(NamedTuple):
    """Of a review that a page awaits."""

    ahead: int  # the reviews before it; none once it is under way
    done: int  # its moves that are stored
    awaited_until: datetime


def last_reviewed_moves(game: Game) -> list[MoveReview]:
    """What this version of the reviewer has stored so far. It works back from the game's end."""
    review = Review.objects.filter(game=game, reviewer_version=REVIEWER_VERSION)
    # As text, which msgspec reads several times as fast as Django's JSON field does.
    stored = review.values_list(Cast("moves", TextField()), flat=True).first()
    return _MOVES.decode(stored) if stored else []


def reviewed_moves(game: Game) -> list[MoveReview]:
    """Every move's review, or none until it is whole."""
    moves = last_reviewed_moves(game)
    return moves if len(moves) == game.ply else []


def queued_reviews() -> QuerySet[Review]:
    """The longest waiting first."""
    return Review.objects.filter(requested_at__isnull=False).order_by("requested_at", "pk")


def awaited_reviews(now: datetime) -> QuerySet[Review]:
    """The queued reviews that a page is waiting to show."""
    return queued_reviews().filter(awaited_until__gt=now)


def background_reviews(now: datetime) -> QuerySet[Review]:
    """Those for insights, and those whose pages have gone."""
    return queued_reviews().exclude(awaited_until__gt=now)


def places(now: datetime) -> dict[str, Place]:
    """By game, for the whole site."""
    rows = awaited_reviews(now).values_list("pk", "claim", "done", "awaited_until")
    under_way_first = sorted(rows, key=lambda row: row[1] is None)
    return {
        game_id: Place(0, done, until) if claim else Place(ahead, 0, until)
        for ahead, (game_id, claim, done, until) in enumerate(under_way_first)
        if until
    }
