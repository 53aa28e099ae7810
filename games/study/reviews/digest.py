"""The few figures of a finished review that insights add up. They are stored beside it."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.ai.phases import PLIES, Phase
from games.ai.review import Fact, Grade, MoveReview, accuracy
from games.engine import Mark


@dataclass(frozen=True, slots=True)
class Fault:
    """A mistake or a blunder. An inaccuracy is too close a call to count towards a habit."""

    index: int
    cause: Fact
    loss: float


@dataclass(frozen=True, slots=True)
class SideDigest:
    accuracy: int | None
    by_phase: dict[Phase, int | None]
    faults: list[Fault]


Digest = dict[Mark, SideDigest]


def digest_of(moves: Sequence[MoveReview]) -> Digest:
    return {
        side: SideDigest(
            _accuracy(moves, side),
            {phase: _accuracy(moves[plies], side) for phase, plies in PLIES.items()},
            _faults(moves, side),
        )
        for side in Mark
    }


def _accuracy(moves: Sequence[MoveReview], side: Mark) -> int | None:
    return accuracy([move for move in moves if move.side is side])


def _faults(moves: Sequence[MoveReview], side: Mark) -> list[Fault]:
    return [
        Fault(index, move.played.explanation.facts[0], round(move.loss, 1))
        for index, move in enumerate(moves)
        if move.side is side
        and move.played.explanation
        and move.played.grade is not Grade.INACCURACY
    ]
