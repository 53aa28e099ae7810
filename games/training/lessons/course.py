"""The lessons, in order. The learner is always X."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import Position, Variant
from games.training.lessons import goals


@dataclass(frozen=True)
class Step:
    moves: str  # those since the step before, starting with its answer; or from the empty board
    task: StrOrPromise
    teaching: StrOrPromise
    goal: goals.Goal


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: StrOrPromise
    steps: tuple[Step, ...]
    moral: StrOrPromise
    variant: Variant = Variant.STANDARD

    def moves_before(self, step: Step) -> list[str]:
        so_far = self.steps[: self.steps.index(step) + 1]
        return [move for one in so_far for move in one.moves.split()]

    def position_at(self, step: Step) -> Position:
        return Position(self.variant).play(*self.moves_before(step))

    def objections(self, step: Step) -> dict[str, goals.Objection | None]:
        """The objection to each legal move. Those with none are the right answers."""
        position = self.position_at(step)
        return {str(move): step.goal(position, move) for move in position.legal_moves}

    def is_passed_by(self, answers: Sequence[str]) -> bool:
        return len(answers) == len(self.steps) and all(
            (answer, None) in self.objections(step).items()
            for step, answer in zip(self.steps, answers, strict=True)
        )


_IN_ORDER = (
    Lesson(
        "sending",
        _("Send your opponent"),
        (
            Step(
                "e1 a5",
                _("Send O to the top-right board"),
                _(
                    "You are X, and play in the glowing board. The cell that you pick sends O to "
                    "the matching board: a top-right cell, to the top-right board."
                ),
                goals.send_to("top-right"),
            ),
            Step(
                "e3 c7",
                _("Now send O to the centre"),
                _(
                    "It works both ways: O picked a bottom-left cell, so you have to play in the "
                    "bottom-left board."
                ),
                goals.send_to("centre"),
            ),
        ),
        _("Every move picks the board for the reply. That is the big idea, and the rest is easy."),
    ),
    Lesson(
        "taking",
        _("Take a board"),
        (
            Step(
                "e1 a5 e2 b5",
                _("Take the centre board"),
                _("Three in a row takes a small board, as in ordinary tic-tac-toe."),
                goals.take("centre"),
            ),
        ),
        _("The board is yours, and it is closed: nobody plays there again."),
    ),
    Lesson(
        "free-choice",
        _("The free choice"),
        (
            Step(
                "e1 a5 e2 b5 e3 c7 g4 d7 g5 f5",
                _("Take a second board"),
                _(
                    "O’s move points at the centre board, which is closed. So you may play in any "
                    "open board."
                ),
                goals.take("bottom-left"),
            ),
        ),
        _("Whoever is sent to a closed board may play in any open one."),
    ),
    Lesson(
        "ties",
        _("Tied boards"),
        (
            Step(
                "d2 b3 c2 b4 d3 c4 d1 a2 b2 b5 e2 b9 i2 b8 h4 h2 b7 g2 b1 a4",
                _("Keep the top board from O"),
                _(
                    "You have a free choice. You cannot make a row in the top board, but O is one "
                    "mark away from one."
                ),
                goals.tie("top"),
            ),
        ),
        _("A full board with no row is tied. It is closed, and counts for neither side."),
    ),
    Lesson(
        "winning",
        _("Win the game"),
        (
            Step(
                "f3 c9 i6 f5 e6 f9 i5 e5 e9 i1 a2 b1 a5 e1 a8 h6 f1 h9 i4 d1",
                _("Win in one move"),
                _("Three boards in a line win the game. You have two, and a free choice."),
                goals.win_by_a_line,
            ),
        ),
        _("Rows, columns and diagonals all count. If neither side can make a line, it is a draw."),
    ),
    Lesson(
        "no-gifts",
        _("Give no free choice"),
        (
            Step(
                "c9 i5 e7 g4 d7 g6 f6 f3 c1 a7 g7 g5 e1 a5 e4 d3 c4 d9 i1 a3 c2 b3",
                _("Send O to an open board"),
                _(
                    "O needs only the left board to win, and a free choice would get there. Look "
                    "where each of your cells points."
                ),
                goals.give_no_free_choice,
            ),
        ),
        _("Taking that board would have lost the game. Always look where a move sends O."),
    ),
    Lesson(
        "sacrifice",
        _("Give up a board"),
        (
            Step(
                "e4 d4 d1 a4 d8 h4 d9 i4 d2 b4 d6 f5 e5 e7 g4 d3 c4 d7 g3 c6",
                _("Make O send you to the centre"),
                _(
                    "You need one more turn there. Send O to a board whose only move leads back, "
                    "even if O takes that board."
                ),
                goals.force_a_return_to("centre"),
            ),
            Step(
                "f4 d5",
                _("Take the centre board"),
                _("O took the left board, but had to send you where you wanted to go."),
                goals.take("centre"),
            ),
        ),
        _(
            "A good trade: the centre lies on four lines, a corner on three, and an edge on only "
            "two."
        ),
    ),
    Lesson(
        "most-boards",
        _("Most boards wins"),
        (
            Step(
                "h1 a4 d4 d8 h7 g5 e5 e2 b8 h5 e1 a7 g4 d2 b5 e4 d7 g9 i8 h4 "
                "d1 a9 i7 g1 a6 f4 i9 a1 b2 f5 e3 c2 c7 c5 e9 f6 c9 h6",
                _("Win on the count"),
                _(
                    "No line is left, which is usually a draw. With the option Most boards wins, "
                    "the boards are counted instead. It is four each."
                ),
                goals.win_on_the_count,
            ),
        ),
        _(
            "Five boards to four. A line still wins at once: the count only settles a game with "
            "none."
        ),
        Variant.MOST_BOARDS,
    ),
)

LESSONS = {lesson.slug: lesson for lesson in _IN_ORDER}
