"""The best few lines of a position. A search neglects all but its favourite, so they get more."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from games.ai.analysis import Analysis, Proof, ScoredMove
from games.ai.search import analyse
from games.engine import Position

LINES = 3
#: A move that disappoints in its own search makes way for the next, but not for ever.
MOST_OWN_SEARCHES = 2 * LINES

Search = Callable[[Position, int], Analysis]


@dataclass(frozen=True)
class Effort:
    """How long each search of a ranking may be, in expansions."""

    position: int
    line: int  # the least that stands behind a line, unless it is proven


QUICK = Effort(position=16_000, line=4_000)
LONG = Effort(position=160_000, line=40_000)


class Ranking(NamedTuple):
    best: list[ScoredMove]  # LINES of them, or as many as are legal; the best first
    others: list[ScoredMove]


def rank_moves(position: Position, effort: Effort, search: Search = analyse) -> Ranking:
    """Rank a position's moves. Raises ValueError if the game is over."""

    def is_searched(move: ScoredMove) -> bool:
        return move.proof is not None or move.visits >= effort.line

    moves = sorted(search(position, effort.position).moves, key=_worth, reverse=True)
    for _ in range(MOST_OWN_SEARCHES):
        doubtful = next((move for move in moves[:LINES] if not is_searched(move)), None)
        if doubtful is None:
            break
        replies = search(position.play(doubtful.move), effort.line)
        moves[moves.index(doubtful)] = replies.verdict_on(doubtful.move)
        moves.sort(key=_worth, reverse=True)
    best = [move for move in moves if is_searched(move)][:LINES]
    return Ranking(best, [move for move in moves if move not in best])


def _worth(move: ScoredMove) -> tuple[float, int]:
    """The score, with quick wins first and quick losses last."""
    if move.proof is Proof.WIN:
        return 2, -len(move.line)
    if move.proof is Proof.LOSS:
        return -1, len(move.line)
    return move.score, move.visits
