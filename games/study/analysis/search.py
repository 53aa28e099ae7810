"""The analysis board's searches, cut into pieces so that the pool can put replies between them."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial

from django.utils.translation import gettext_lazy as _

from games.ai import Analysis, analyse
from games.ai.book import look_up
from games.ai.lines import LINES, LONG, QUICK, Ranking, rank_moves
from games.ai.search import Searcher
from games.base.database import release_connection
from games.base.refusals import Refusal, RefusalError
from games.engine import Position
from games.play.search_pool import Priority, pool
from games.study import limits

#: The expansions that a long think runs at a time.
SLICE = 10_000
#: All else goes first, so on a crowded server a long think might never end.
TIMEOUT_SECONDS = 45

_thinking_for: set[Hashable] = set()
_lock = threading.Lock()


def think(position: Position, asker: Hashable) -> Ranking:
    """Rank the moves by the book, or else by a search that blocks the request's own thread."""
    if entry := look_up(position):
        return Ranking(list(entry.moves[:LINES]), list(entry.moves[LINES:]))

    def search(position: Position, expansions: int) -> Analysis:
        return pool.submit(partial(analyse, position, expansions), asker, Priority.ADVICE).result()

    return rank_moves(position, QUICK, search)


def think_longer(position: Position, asker: Hashable) -> Ranking:
    """Rank the moves by a long search, in slices. Call it inside `long_search_slot`."""
    release_connection()
    searcher, deadline = Searcher(), time.monotonic() + TIMEOUT_SECONDS

    def run(piece: Callable[[], Analysis]) -> Analysis:
        if time.monotonic() > deadline:
            raise _too_busy()
        return pool.submit(piece, asker, Priority.REVIEW).result()

    def search(position: Position, expansions: int) -> Analysis:
        searcher.forget()
        found = run(partial(searcher.analyse, position, min(SLICE, expansions)))
        while found.expansions < expansions and not all(move.proof for move in found.moves):
            found = run(partial(searcher.resume, found, min(SLICE, expansions - found.expansions)))
        return found

    return rank_moves(position, LONG, search)


@contextmanager
def long_search_slot(asker: Hashable) -> Iterator[None]:
    """A long think keeps a tree between its slices, so only a few may be under way."""
    with _lock:
        if asker in _thinking_for:
            raise RefusalError(
                Refusal.COMPUTER_BUSY,
                _("The computer is still thinking about your last position. Try again shortly."),
            )
        if len(_thinking_for) >= limits.LONG_THINKS.most:
            raise _too_busy()
        _thinking_for.add(asker)
    try:
        yield
    finally:
        _thinking_for.discard(asker)


def _too_busy() -> RefusalError:
    return RefusalError(
        Refusal.COMPUTER_BUSY, _("The computer is too busy to think longer. Try again shortly.")
    )
