"""The five opponents. Each does a fixed amount of work, so a busy machine does not weaken it."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType

from games.ai.analysis import Analysis, Proof, ScoredMove
from games.ai.search import analyse, evaluate
from games.engine import Mark, Move, Position, Variant, format_fen
from games.engine.grid import FULL, HAS_LINE, SQUARES


@dataclass(frozen=True)
class Style:
    """A way to choose moves."""

    expansions: int  # 0 only glances at each move
    noise: float  # the most merit that it gives up by misjudging a move
    greed: float = 0.2  # what a glance adds to the merit of taking a board
    hesitancy: float = 0.0  # what it takes from the merit of leaving two in a row
    sees_every_win: bool = True

    def think(self, position: Position, seed: int | None = None) -> Analysis:
        """The moves as this style ranks them. Raises ValueError if the game is over."""
        analysis = (
            analyse(position, self.expansions) if self.expansions else _glance(position, self)
        )
        if self.sees_every_win and analysis.best.proof:
            return analysis  # noise would only delay a win, hasten a loss or ease a draw
        # With the position mixed in, one seed can serve a whole game.
        rng = random.Random(None if seed is None else f"{seed} {format_fen(position)}")
        moves = sorted(analysis.moves, key=lambda move: rng.uniform(0, self.noise) - move.merit)
        return replace(analysis, moves=tuple(moves))


@dataclass(frozen=True, kw_only=True)
class Level(Style):
    number: int
    name: str


LEVELS: Mapping[int, Level] = MappingProxyType(
    {
        level.number: level
        for level in (
            Level(
                number=1,
                name="Beginner",
                expansions=0,
                noise=3.1,
                greed=1.8,
                hesitancy=1.0,
                sees_every_win=False,
            ),
            Level(number=2, name="Casual", expansions=0, noise=0.37),
            Level(number=3, name="Club", expansions=6, noise=0.6),
            Level(number=4, name="Expert", expansions=20, noise=0.32),
            Level(number=5, name="Master", expansions=15_000, noise=0.01),
        )
    }
)


def choose_move(position: Position, level: int, seed: int | None = None) -> Move:
    """A level's move. The same position, level and seed give the same move.

    Safe to call from many threads. Raises ValueError for a finished game or an unknown level.
    """
    if level not in LEVELS:
        raise ValueError(f"there is no level {level!r}: choose from 1 to {len(LEVELS)}")
    return LEVELS[level].think(position, seed).best.move


def warm_up() -> None:
    """Load both nets, and compile the kernels or load them from numba's cache."""
    for variant in Variant:
        analyse(Position(variant), expansions=1)
        evaluate(Position(variant))


def _glance(position: Position, style: Style) -> Analysis:
    """Judge each move by its own board, as a novice does, and not by where it sends the reply."""
    if position.outcome:
        raise ValueError("the game is over")
    moves = (_glance_at(position, move, style) for move in position.legal_moves)
    return Analysis(tuple(sorted(moves, key=lambda move: -move.merit)), expansions=1)


def _glance_at(position: Position, move: Move, style: Style) -> ScoredMove:
    after = position.play(move)
    if not after.outcome:
        score, proof = 1 - evaluate(replace(after, forced_board=None)), None
    elif not after.outcome.winner:
        score, proof = 0.5, Proof.DRAW
    elif after.outcome.winner is position.turn:
        score, proof = 1.0, Proof.WIN
    else:
        score, proof = 0.0, Proof.LOSS
    tempting = proof is Proof.WIN or (not proof and after.boards[move.board] == position.turn)
    merit = score + style.greed * tempting
    if style.hesitancy and _threatens(after, position.turn, move.board):
        merit -= style.hesitancy
    return ScoredMove((move,), score, proof, visits=0, merit=merit)


def _threatens(position: Position, mark: Mark, board: int) -> bool:
    """Whether one more mark could take this board."""
    own, theirs = position.cells(mark)[board], position.cells(mark.other)[board]
    empty = SQUARES[FULL ^ (own | theirs)]
    return not HAS_LINE[own] and any(HAS_LINE[own | 1 << cell] for cell in empty)
