"""Our own search as a player."""

import math
import time
from collections.abc import Sequence

from games.ai.match.interface import CLOCK_SHARE, ClosedError
from games.ai.search import MAX_EXPANSIONS, Searcher
from games.engine import Move, Position


class SearchPlayer:
    """Full strength, for so many expansions or seconds a move."""

    def __init__(self, expansions: int = MAX_EXPANSIONS, seconds: float = math.inf) -> None:
        self._searcher, self._expansions, self._seconds = Searcher(), expansions, seconds
        self._is_closed = False

    def move(self, position: Position, moves: Sequence[Move], seconds: float | None = None) -> Move:
        self._stop_if_closed()
        thinking = self._seconds if seconds is None else min(self._seconds, CLOCK_SHARE * seconds)
        deadline = time.perf_counter() + thinking
        analysis = self._searcher.analyse(
            position,
            self._expansions,
            should_stop=None if thinking == math.inf else lambda: time.perf_counter() >= deadline,
            pause=self._stop_if_closed,
        )
        return analysis.best.move

    def close(self) -> None:
        self._is_closed = True

    def _stop_if_closed(self) -> None:
        if self._is_closed:
            raise ClosedError
