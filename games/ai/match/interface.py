"""What every player offers, whether it is the computer or another program."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from games.engine import Move, Position, Variant

#: On a clock, a player that can be told how long to think gets at most this share of what is left.
CLOCK_SHARE = 0.1


class StartError(ValueError):
    """A player or a match cannot be started as it was described."""


class ClosedError(Exception):
    """The player was closed before it had moved."""


class Offence(StrEnum):
    ILLEGAL_MOVE = "illegal move"
    RUBBISH = "unreadable output"
    OUT_OF_TURN = "output out of turn"
    FLOOD = "flood of output"
    TIMEOUT = "timeout"
    CRASH = "crash"


class ForfeitError(Exception):
    """A program has lost its game. `reason` and `log` are short, and safe to print."""

    def __init__(self, offence: Offence, reason: str, log: Sequence[str]) -> None:
        super().__init__(f"{offence}: {reason}")
        self.offence, self.reason, self.log = offence, reason, tuple(log)


class Player(Protocol):
    def move(self, position: Position, moves: Sequence[Move], seconds: float | None = None) -> Move:
        """A legal move in the position that `moves` led to, with `seconds` left on any clock.

        It blocks. Raises ForfeitError, after which the player is closed, or ClosedError.
        """

    def close(self) -> None:
        """End its processes, and any wait for a move. Any thread may call this, and again."""


@dataclass(frozen=True)
class Entrant:
    """A player that has been described, and can be started any number of times."""

    description: str
    #: Given the variant and a seed. It waits for no answer. Raises StartError.
    start: Callable[[Variant, int], Player]
    variants: tuple[Variant, ...] = tuple(Variant)
    #: If not, its games begin on the empty board and have no takebacks.
    takes_positions: bool = True
    is_program: bool = False
    #: One start can serve many games.
    is_reusable: bool = False


@dataclass(frozen=True)
class TimeLimits:
    """The seconds that a program has for a move. None leaves it to the protocol."""

    first_move: float | None = None
    later_moves: float | None = None
