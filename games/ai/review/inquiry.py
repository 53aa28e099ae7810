"""The searches behind one move's review, and what they have found of each legal move.

A search spends nearly everything on the move that it likes, so the score of any other is a guess
until that move has had a search of its own.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from games.ai.analysis import Analysis, ScoredMove
from games.ai.book import look_up
from games.ai.search import analyse
from games.engine import Move, Position
from games.engine.position import OPEN


@dataclass(frozen=True, slots=True)
class Phase:
    """Work is in expansions."""

    open_cells: int  # the fewest that a position of this phase has
    search: int  # for the position, and for a move that leads to it
    budget: int  # no search of a suspect's alternatives starts after this much
    tolerance: float  # an estimate must be this close to the best for its move to be called good
    long_search: int  # the same as `search`, for a mistake or a blunder and the move in its place
    look_at_good: int  # for any other that is called good there

    @property
    def is_early(self) -> bool:
        return self.open_cells >= FEWEST_EARLY_CELLS

    @property
    def is_late(self) -> bool:
        return self.open_cells <= MOST_LATE_CELLS


#: Early scores hardly move with a longer search. Late ones swing until they are proven, and in
#: the last phase a proof is often within reach.
PHASES = (
    Phase(68, search=250, budget=4_000, tolerance=5, long_search=1_000, look_at_good=0),
    Phase(59, search=400, budget=18_000, tolerance=3, long_search=3_500, look_at_good=2_000),
    Phase(51, search=1_000, budget=36_000, tolerance=3, long_search=12_000, look_at_good=5_000),
    Phase(45, search=2_000, budget=56_000, tolerance=3, long_search=24_000, look_at_good=6_000),
    Phase(0, search=2_000, budget=70_000, tolerance=3, long_search=44_000, look_at_good=6_000),
)
FEWEST_EARLY_CELLS, MOST_LATE_CELLS = 59, 50
#: A big late lead is safer than a short search says. This much of the cube of its log-odds is
#: added to them, which brings scores closest to those of long searches.
LATE_SHARPNESS = 0.6
#: A searched score this close to 0 or 1 needs no second look.
DECIDED = 0.002
#: An estimate that a longer search has lowered by this much would mostly go on falling.
SLIDE = 0.08
#: Enough for a line that shows what a move leads to.
SHORTEST_GLANCE = 64

_LEAST_ESTIMATE = 0.001  # only a proof reaches 0 or 1


def phase_of(position: Position) -> Phase:
    boards = zip(position.boards, position.x, position.o, strict=True)
    open_cells = sum(9 - (x | o).bit_count() for state, x, o in boards if state == OPEN)
    return next(phase for phase in PHASES if open_cells >= phase.open_cells)


class Inquiry:
    """It starts with the book, or else a search of the position and one of the move played."""

    def __init__(self, position: Position, played: Move, pause: Callable[[], None]) -> None:
        self.position, self.phase = position, phase_of(position)
        self._played, self._pause, self._spent = played, pause, 0
        book = look_up(position)
        first = book or self._analyse(position, self.phase.search)
        self._options = {option.move: self._sharpened(option) for option in first.moves}
        # The length of the search behind each move's score.
        self._searched = {option.move: option.visits for option in book.moves} if book else {}
        self._sliding: set[Move] = set()
        self._is_contested = self._has_looked_longer = False
        if not self.is_searched(self.played):
            self.search(played)
        self._spent = 0

    @property
    def played(self) -> ScoredMove:
        return self._options[self._played]

    @property
    def rival(self) -> ScoredMove:
        """The move that the first search liked best, besides the one played if there is any."""
        return next((o for o in self._options.values() if o.move != self._played), self.played)

    @property
    def leader(self) -> ScoredMove:
        return max(self._options.values(), key=_worth)

    @property
    def has_budget(self) -> bool:
        return self._spent < self.phase.budget

    def is_searched(self, option: ScoredMove) -> bool:
        return bool(option.proof) or option.move in self._searched

    def is_settled(self, option: ScoredMove, best: ScoredMove) -> bool:
        """Whether the move has had its longer look, or that would change nothing."""
        is_decided = self.is_searched(option) and not DECIDED < option.score < 1 - DECIDED
        has_had_it = self._searched.get(option.move, 0) >= self._longer_look(option, best)
        return bool(option.proof) or is_decided or has_had_it

    def is_sliding(self, option: ScoredMove) -> bool:
        return option.move in self._sliding and not option.proof

    def by_score(self) -> list[ScoredMove]:
        return sorted(self._options.values(), key=_worth, reverse=True)

    def ranked(self) -> list[ScoredMove]:
        """The best first. Once the played move is in doubt, only a searched move can be that."""
        options = list(self._options.values())
        if self._is_contested:
            best = max(filter(self.is_searched, options), key=_worth)
        else:
            best = options[0] if options[0].score > self.played.score else self.played
        return [best, *(option for option in self.by_score() if option != best)]

    def glance_at_all(self) -> None:
        """Share half a search's worth of work among the moves that the first all but ignored."""
        self._is_contested = True
        share = max(SHORTEST_GLANCE, self.phase.search // 2 // len(self._options))
        for option in self.by_score():
            if not self.is_searched(option) and option.visits < share:
                self._take(self._after(option.move, share))

    def search(self, move: Move) -> None:
        """Of the usual length."""
        self._searched[move] = phase_of(self.position.play(move)).search
        self._take(self._after(move, self._searched[move]))

    def look_longer(self, option: ScoredMove, best: ScoredMove) -> None:
        """The best move's first is a long search of the position, which may find a better one.

        Faults often come in a row, and that search is also the long look at the move before.
        """
        if option != best or self._has_looked_longer:
            length = self._longer_look(option, best)
            self._take_longer(self._after(option.move, length), length)
            return
        self._has_looked_longer = True
        favourite, *others = self._analyse(self.position, self.phase.long_search).moves
        self._take_longer(favourite, self._longer_look(favourite, favourite))
        for other in others:
            if other.proof or other.visits > self._searched.get(other.move, self.phase.search):
                self._take_longer(other, other.visits)

    def _longer_look(self, option: ScoredMove, best: ScoredMove) -> int:
        if option.move in (self._played, best.move):
            return phase_of(self.position.play(option.move)).long_search
        return self.phase.look_at_good

    def _after(self, move: Move, expansions: int) -> ScoredMove:
        return self._analyse(self.position.play(move), expansions).verdict_on(move)

    def _analyse(self, position: Position, expansions: int) -> Analysis:
        analysis = _answer(_Question(position, expansions, self._pause))
        self._spent += analysis.expansions
        return analysis

    def _take(self, option: ScoredMove) -> None:
        self._options[option.move] = self._sharpened(option)

    def _take_longer(self, option: ScoredMove, length: int) -> None:
        before = self._options[option.move]
        if before.proof or (not option.proof and length <= self._searched.get(option.move, 0)):
            return
        self._take(option)
        self._searched[option.move] = length
        if before.score - self._options[option.move].score >= SLIDE:
            self._sliding.add(option.move)

    def _sharpened(self, option: ScoredMove) -> ScoredMove:
        if option.proof:
            return option
        score = min(max(option.score, _LEAST_ESTIMATE), 1 - _LEAST_ESTIMATE)
        if self.phase.is_late:
            odds = math.log(score / (1 - score))
            score = 1 / (1 + math.exp(-odds - LATE_SHARPNESS * odds**3))
        return replace(option, score=min(max(score, _LEAST_ESTIMATE), 1 - _LEAST_ESTIMATE))


@dataclass(frozen=True)
class _Question:
    position: Position
    expansions: int
    pause: Callable[[], None] = field(compare=False)


@lru_cache(maxsize=256)  # a search of the move that was played is also one of the next position
def _answer(question: _Question) -> Analysis:
    return analyse(question.position, question.expansions, until_proven=True, pause=question.pause)


def _worth(option: ScoredMove) -> tuple[float, bool, int]:
    """At equal scores a proof comes first, and of two wins the quicker."""
    return option.score, bool(option.proof), -len(option.line)
