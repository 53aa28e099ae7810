"""What a search reports. Scores and proofs are for the side to move."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine import Move


class Proof(StrEnum):
    """The result with perfect play."""

    LOSS = "loss"
    DRAW = "draw"
    WIN = "win"

    @property
    def opposite(self) -> "Proof":
        """The same result, for the other side."""
        return {Proof.WIN: Proof.LOSS, Proof.LOSS: Proof.WIN}.get(self, self)


@dataclass(frozen=True, slots=True)
class ScoredMove:
    line: tuple[Move, ...]  # this move, then the best play found; a proof's line ends the game
    score: float  # expected, from 0 for a loss to 1 for a win; exact if there is a proof
    proof: Proof | None
    visits: int  # the expansions spent on this move
    merit: float  # what moves are ranked by: the score, adjusted for certainty and speed

    @property
    def move(self) -> Move:
        return self.line[0]


@dataclass(frozen=True, slots=True)
class Analysis:
    moves: tuple[ScoredMove, ...]  # every legal move, the best first
    expansions: int
    #: The position's own result. A proven draw among the moves does not rule out a win.
    proof: Proof | None = None

    @property
    def best(self) -> ScoredMove:
        return self.moves[0]

    def verdict_on(self, move: Move) -> ScoredMove:
        """The move that led to this position, for the side that played it."""
        reply, proof = self.best, self.proof and self.proof.opposite
        return ScoredMove((move, *reply.line), 1 - reply.score, proof, self.expansions, merit=0)
