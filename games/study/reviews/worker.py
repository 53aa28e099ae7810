"""Works through the queue of reviews, one after another, on every search thread at once."""

import asyncio
import logging
import time
from collections.abc import Callable
from datetime import datetime
from functools import cache, partial
from uuid import UUID

from django.conf import settings
from django.db import OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from games.ai.puzzles import missed_win_length
from games.ai.review import MoveReview, review_move
from games.base.database import cause_of, own_database_thread
from games.base.gil import quick_switching
from games.base.refusals import RefusalError
from games.base.tasks import spawn
from games.engine import Move
from games.models import Review
from games.play import pace
from games.play.fair_play import positions_of
from games.play.search_pool import Priority, pool
from games.sockets.heartbeat import this_process
from games.study.reviews.actions import claim_next, leave_queue, store_progress
from games.study.reviews.key_moments import count_readers_served, stages_of
from games.study.reviews.queries import awaited_reviews, background_reviews, last_reviewed_moves

logger = logging.getLogger(__name__)

#: A move's review, and the length of the win that it missed.
Finding = tuple[MoveReview, int | None]

#: A stage that settles nobody's key moments is stored only if this much work would be lost.
STORE_SECONDS = 1
#: The wait for room in a search pool that more urgent work has filled.
POOL_FULL_SECONDS = 0.5

# Finishing a review makes its exercises, which is too slow for the sockets' shared thread.
_on_review_thread = own_database_thread("reviews")
_running: set[UUID | None] = set()


class Worker:
    """Serves one queue. It starts on a review as soon as the last has no move left to hand out."""

    def __init__(
        self, queue: Callable[[datetime], QuerySet[Review]], priority: Priority, moves_at_once: int
    ) -> None:
        self._queue, self._priority, self._moves_at_once = queue, priority, moves_at_once
        self._searching: asyncio.Task[None] | None = None
        self._storing: asyncio.Task[None] | None = None

    def start(self) -> None:
        if not self._searching or self._searching.done():
            self._searching = spawn(self._search_all())

    async def _search_all(self) -> None:
        slots = asyncio.Semaphore(self._moves_at_once)
        try:
            while claimed := await _on_review_thread(self._claim):
                with quick_switching():
                    await self._search(slots, *claimed)
        except OperationalError as error:
            logger.warning("The queue of reviews met %s", cause_of(error))

    def _claim(self) -> tuple[Review, list[MoveReview]] | None:
        now = timezone.now()
        if not (review := claim_next(self._queue(now), this_process.id, set(_running), now)):
            return None
        pool.spares_a_core = pace.keeping_players_busy().exists()
        moves = last_reviewed_moves(review.game)
        _running.add(review.claim)
        return review, moves

    async def _search(
        self, slots: asyncio.Semaphore, review: Review, moves: list[MoveReview]
    ) -> None:
        """From the last move back, since the key moments are picked in that order."""
        game, left = review.game, review.game.ply - len(moves)
        searches: asyncio.Queue[asyncio.Future[Finding]] = asyncio.Queue()
        storing = self._storing = spawn(_store(review, moves, searches, after=self._storing))

        def on_done(search: asyncio.Future[Finding]) -> None:
            slots.release()
            if not search.cancelled():
                search.exception()  # else asyncio logs each that a failed review never read

        # Whatever can fail is left to the searches, so that the review leaves the queue.
        positions = cache(partial(positions_of, game))

        def examine(ply: int) -> Finding:
            position, move = positions()[ply], Move.parse(game.move_list[ply])
            reviewed = review_move(position, move, partial(pool.run_more_urgent, self._priority))
            return reviewed, missed_win_length(position, reviewed)

        for ply in reversed(range(left)):
            if storing.done():
                break
            await slots.acquire()
            search = await _submit(partial(examine, ply), self._priority)
            search.add_done_callback(on_done)
            searches.put_nowait(search)


async def _submit(examine: Callable[[], Finding], priority: Priority) -> asyncio.Future[Finding]:
    while True:
        try:
            # The pool takes players in turn. Each search counts as one, so they keep their order.
            return asyncio.wrap_future(pool.submit(examine, examine, priority))
        except RefusalError:
            await asyncio.sleep(POOL_FULL_SECONDS)


async def _store(
    review: Review,
    moves: list[MoveReview],
    searches: asyncio.Queue[asyncio.Future[Finding]],
    after: asyncio.Task[None] | None,
) -> None:
    """Gather the searches as they end. The whole is stored only `after` the review before."""
    game, served, stored_at = review.game, 0, time.monotonic()
    try:
        for stage in [stage for stage in stages_of(game) if stage > len(moves)] or [game.ply]:
            while len(moves) < stage:
                reviewed, missed_length = await (await searches.get())
                moves.insert(0, reviewed)
                if missed_length:
                    review.missed_wins.append([game.ply - len(moves), reviewed.side, missed_length])
            if stage < game.ply:
                # Each store has the pages ask for their key moments, mostly in vain if too soon.
                before, served = served, count_readers_served(game, moves)
                if served == before and time.monotonic() < stored_at + STORE_SECONDS:
                    continue
            elif after and not after.done():
                await asyncio.wait([after])
            if not await _on_review_thread(store_progress, review, moves, timezone.now()):
                return
            stored_at = time.monotonic()
    except OperationalError as error:  # it keeps its turn, and is claimed again
        logger.warning("The review of game %s met %s", game.id, cause_of(error))
    except Exception:
        logger.exception("The review of game %s failed", game.id)
        await _on_review_thread(leave_queue, review)
    finally:
        _running.discard(review.claim)


#: Each thread has its next move waiting, in case the event loop is busy when it is ready for one.
awaited = Worker(awaited_reviews, Priority.REVIEW, moves_at_once=2 * settings.SEARCH_THREADS)
#: Nobody is watching, so it keeps to one core.
background = Worker(background_reviews, Priority.BACKGROUND, moves_at_once=1)
