"""Works through the queue of reviews. Each step is stored, so a restart loses one search."""

import asyncio
import logging
from functools import partial

import msgspec
from channels.db import database_sync_to_async
from django.utils import timezone

from games.ai.puzzles import missed_win_length
from games.ai.review import MoveReview, review_move
from games.base.refusals import RefusalError
from games.base.tasks import Job, spawn
from games.engine import Move, Position
from games.models import Game, Review
from games.play.fair_play import positions_of
from games.play.search_pool import Priority, pool
from games.study.reviews.actions import claim_review, leave_queue, store_progress
from games.study.reviews.queries import queued_reviews

logger = logging.getLogger(__name__)

#: These take turns at the search pool, so a short review need not wait for all the long ones.
#: Those in the background keep to one core.
REVIEWS_AT_ONCE = {Priority.REVIEW: 20, Priority.BACKGROUND: 1}

# A run that waits behind many searches may outlast its lease. It needs no twin in this process.
_running: dict[Priority, set[str]] = {priority: set() for priority in REVIEWS_AT_ONCE}


async def start_reviews() -> None:
    for review in await _claim({priority: set(ids) for priority, ids in _running.items()}):
        _running[_priority_of(review)].add(review.pk)
        spawn(_run(review))


def _priority_of(review: Review) -> Priority:
    return Priority.BACKGROUND if review.in_background else Priority.REVIEW


@database_sync_to_async
def _claim(running: dict[Priority, set[str]]) -> list[Review]:
    now = timezone.now()
    free = queued_reviews().filter(leased_until__lte=now).select_related("game").defer("moves")
    games = []
    for priority, ids in running.items():
        waiting = free.filter(in_background=priority is Priority.BACKGROUND).exclude(pk__in=ids)
        room = max(0, REVIEWS_AT_ONCE[priority] - len(ids))
        games += [review.game for review in waiting[:room]]
    return [review for game in games if (review := claim_review(game, now))]


async def _run(review: Review) -> None:
    game = review.game
    try:
        await _review_the_rest(game, review)
    except RefusalError:
        pass  # the search pool is full
    except Exception:
        logger.exception("The review of game %s failed", game.id)
    finally:
        _running[_priority_of(review)].discard(game.id)
    # Even if it stopped short: a page that still waits for it asks again.
    await database_sync_to_async(leave_queue)(review, timezone.now())


async def _review_the_rest(game: Game, review: Review) -> None:
    steps = list(zip(positions_of(game), map(Move.parse, game.move_list), strict=False))
    priority = _priority_of(review)
    for position, move in steps[len(review.moves) :]:
        search = pool.submit(partial(_examine, position, move, priority), game.id, priority)
        reviewed, missed_length = await asyncio.wrap_future(search)
        if missed_length:
            review.missed_wins.append([len(review.moves), position.turn, missed_length])
        review.moves.append(msgspec.to_builtins(reviewed))
        if not await database_sync_to_async(store_progress)(review, timezone.now()):
            return


def _examine(position: Position, move: Move, priority: Priority) -> tuple[MoveReview, int | None]:
    reviewed = review_move(position, move, partial(pool.run_more_urgent, priority))
    return reviewed, missed_win_length(position, reviewed)


JOBS: list[Job] = [(0.5, start_reviews)]
