"""What a review says of one move. These values are stored and sent as they are."""

from dataclasses import dataclass
from enum import StrEnum

from games.ai.analysis import Proof
from games.engine import Mark


class Grade(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    #: Never for the move that was played: another one that looks good, but was not confirmed.
    UNCLEAR = "unclear"


class Fact(StrEnum):
    """The things that an explanation can say of a move."""

    MISSES_WIN_NOW = "misses-win-now"
    ALLOWS_WIN_NOW = "allows-win-now"
    GIVES_BOARD = "gives-board"
    GIVES_FREE_CHOICE = "gives-free-choice"
    MISSES_BOARD = "misses-board"
    MISSES_BLOCK = "misses-block"
    ALLOWS_THREAT = "allows-threat"
    SENDS = "sends"
    MISSES_FORCED_WIN = "misses-forced-win"
    ALLOWS_FORCED_WIN = "allows-forced-win"
    LOWERS_SCORE = "lowers-score"
    UNCONFIRMED = "unconfirmed"
    LEADS_TO_LOSS = "leads-to-loss"
    LEADS_TO_DRAW = "leads-to-draw"
    LEADS_TO_LOST_BOARD = "leads-to-lost-board"
    LEADS_TO_FREE_CHOICE = "leads-to-free-choice"
    LEADS_TO_MISSED_BOARD = "leads-to-missed-board"
    LEADS_TO_THREAT = "leads-to-threat"
    LEADS_TO_BLOCK = "leads-to-block"
    LEADS_TO_MISSED_THREAT = "leads-to-missed-threat"
    LEADS_TO_LOST_MIDDLE = "leads-to-lost-middle"
    LEADS_TO_WEAK_CENTRE = "leads-to-weak-centre"


Arguments = dict[str, int | str]
#: A fact, with the arguments that are its own.
Finding = tuple[Fact, Arguments]


@dataclass(frozen=True, slots=True)
class Explanation:
    """That the game could be won at once, or else a cause, a cost, and perhaps a sequel.

    A *sequel* is what the move leads to further down its line. If the move itself shows nothing,
    its sequel is the cause. An unclear move has only the fact that it is unconfirmed.

    `arguments` has the `move` and its `side`. As the facts need them, it has a `board` from 0 to
    8, the opponent's `reply`, the proof that the move is `leaving`, the score `before` and
    `after`, and a sequel's `later_board` and the `plies` of the line that lead to it. It never
    names the better move.
    """

    facts: tuple[Fact, ...]
    arguments: Arguments
    line: tuple[str, ...] = ()  # the move and its refutation; a proof's line ends the game


@dataclass(frozen=True, slots=True)
class Verdict:
    """On one legal move, for the side that plays it."""

    move: str
    score: float  # expected, from 0 to 100; exact if there is a proof
    proof: Proof | None
    grade: Grade | None = None
    explanation: Explanation | None = None
    searched: bool = False  # the score is a proof, or has a whole search's work behind it


@dataclass(frozen=True, slots=True)
class MoveReview:
    side: Mark
    played: Verdict
    options: tuple[Verdict, ...]  # every legal move, the best first
    line: tuple[str, ...]  # the best move, and the best play found after it

    @property
    def best(self) -> Verdict:
        return self.options[0]

    @property
    def loss(self) -> float:
        """The expected score that the move gave up."""
        return max(0, self.best.score - self.played.score)
