"""The queue of reviews, and whose moves they are of. A claim lets one process work on each."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from uuid import UUID, uuid4

import msgspec
from django.db import transaction
from django.db.models import Case, Max, Q, QuerySet, TextField, Value, When
from django.db.models.functions import Cast
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from games.ai.review import REVIEWER_VERSION, MoveReview
from games.base.refusals import Refusal, RefusalError
from games.models import Game, OwnSide, Player, Process, Review
from games.players.actions.players import lock_actor
from games.sockets.actions.heartbeats import OUTAGE_AFTER
from games.sockets.broadcast import publish
from games.study import limits
from games.study.reviews.digest import digest_of
from games.study.reviews.queries import (
    Place,
    awaited_reviews,
    background_reviews,
    reviewed_moves,
)
from games.study.reviews.signals import review_finished

#: With no sign of a page for this long, a review goes on in the background.
AWAITED_FOR = timedelta(seconds=12)
#: One visitor's reviews are queued this far apart, so that others' fall between them.
SPACING, BACKGROUND_SPACING = timedelta(seconds=10), timedelta(minutes=1)

_OUT_OF_QUEUE = dict.fromkeys(["requested_at", "awaited_until", "claim", "process"]) | {"asker": ""}


def review_group(game_id: str) -> str:
    return f"review.{game_id}"


def request_review(game: Game, asker: str | int, now: datetime) -> None:
    """Put a game in the queue, or take it out of the background."""
    digest = salted_hmac("games.study.reviews", str(asker), algorithm="sha256").hexdigest()[:16]
    latest = awaited_reviews(now).filter(asker=digest).aggregate(at=Max("requested_at"))["at"]
    turn = {"requested_at": max(now, latest + SPACING) if latest else now, "asker": digest}
    wanted = {"awaited_until": now + AWAITED_FOR}
    if Review.objects.get_or_create(game=game, defaults=turn | wanted)[1]:
        return
    # A run in the background loses its claim, so that a more urgent one carries on.
    wanted_now = {**wanted, "claim": None, "process": None}
    review = Review.objects.filter(game=game)
    # A page that comes back, as after a restart, has kept its turn.
    if not review.filter(awaited_until__lte=now).update(**wanted_now):
        review.filter(awaited_until=None).update(**turn, **wanted_now)


def keep_awaited(waiting: Mapping[str, Place], now: datetime) -> None:
    """Note that these games' pages are still there. Most calls write nothing."""
    soon = now + AWAITED_FOR / 2
    if lapsing := [game_id for game_id, place in waiting.items() if place.awaited_until < soon]:
        awaited_reviews(now).filter(pk__among=lapsing).update(awaited_until=now + AWAITED_FOR)


@transaction.atomic
def request_in_background(games: Sequence[Game], now: datetime) -> None:
    """Queue reviews, leaving those in the queue in place. Raises RefusalError if it is full."""
    limits.BACKGROUND_REVIEWS.enforce(background_reviews(now).count() + 1)
    Review.objects.bulk_create((Review(game=game) for game in games), ignore_conflicts=True)
    turns = (When(pk=game.pk, then=now + n * BACKGROUND_SPACING) for n, game in enumerate(games))
    Review.objects.filter(game__in=games, requested_at=None).update(requested_at=Case(*turns))


def claim_next(
    queue: QuerySet[Review], process: UUID, running: Collection[UUID | None], now: datetime
) -> Review | None:
    """Take the first review that nobody is working on. `running` has this process's claims.

    A claim ends with its process's heartbeat, so that it needs no renewing, and a restart does
    not have to outwait it.
    """
    others = Process.objects.filter(heartbeat_at__gt=now - OUTAGE_AFTER).exclude(pk=process)
    is_held = Q(process__in=others) | Q(claim__in=running)
    free = queue.exclude(is_held).select_related("game").defer("moves")
    while review := free.first():
        unchanged = queue.filter(pk=review.pk, claim=review.claim)
        review.claim = uuid4()
        changes: dict[str, object] = {"claim": review.claim, "process": process}
        if review.reviewer_version != REVIEWER_VERSION:
            review.missed_wins = []
            changes |= {"moves": [], "done": 0, "missed_wins": [], "digest": None}
        if unchanged.update(**changes, reviewer_version=REVIEWER_VERSION):
            return review
    return None


def store_progress(review: Review, moves: Sequence[MoveReview], now: datetime) -> bool:
    """Store the game's last moves. Returns False, and writes nothing, if the claim was lost."""
    # msgspec writes JSON several times as fast as Django's field does.
    text = Value(msgspec.json.encode(moves).decode(), TextField())
    work = {
        "moves": Cast(text, Review._meta.get_field("moves")),
        "done": len(moves),
        "missed_wins": sorted(review.missed_wins),
    }
    if len(moves) < review.game.ply:
        return _update(review, work, done=len(moves))
    work["digest"] = msgspec.to_builtins(digest_of(moves))
    with transaction.atomic():
        if is_stored := _update(review, work | _OUT_OF_QUEUE, done=None):
            review_finished.send(Review, game=review.game, moves=moves, now=now)
    return is_stored


def leave_queue(review: Review) -> None:
    """Give up on it. A page that still waits asks again."""
    Review.objects.filter(pk=review.pk, claim=review.claim).update(**_OUT_OF_QUEUE)


def _update(review: Review, changes: dict[str, object], done: int | None) -> bool:
    if is_held := Review.objects.filter(pk=review.pk, claim=review.claim).update(**changes):
        publish([review_group(review.pk)], {"type": "review.stored", "done": done})
    return bool(is_held)


@transaction.atomic
def name_own_side(player: Player | None, game_id: str, side: OwnSide, now: datetime) -> None:
    """Say which side a player who holds both seats had. What its review gave them follows."""
    if player:
        lock_actor(player.pk)
    held = Game.objects.filter(pk=game_id, x=player, o=player)
    if not (player and held.update(own_side=side)):
        raise RefusalError(Refusal.NOT_FOUND, _("That game is not in your history."))
    hand_on_review(held.get(), now)


def hand_on_review(game: Game, now: datetime) -> None:
    """Tell of a finished review again, once it has changed whose the game's moves are."""
    if moves := reviewed_moves(game):
        review_finished.send(Review, game=game, moves=moves, now=now)
