"""The guide's chapters, in order. The reader is always X.

Each point has a class in tests/games/training/test_strategy_claims.py, which holds its advice, its
diagram and its position against the rules or the computer. Change the two together.
"""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.training.lessons.course import Lesson, Step
from games.training.lessons.goals import give_no_free_choice, send_to, take, win_by_a_line
from games.training.strategy import goals


@dataclass(frozen=True)
class Diagram:
    moves: str
    caption: StrOrPromise
    good: str = ""  # the cells to outline in green
    bad: str = ""  # and in yellow


@dataclass(frozen=True, kw_only=True)
class Point(Lesson):
    """A piece of advice with its picture. Its position is played as a lesson is."""

    advice: StrOrPromise
    diagram: Diagram


@dataclass(frozen=True)
class Chapter:
    slug: str
    title: StrOrPromise
    summary: StrOrPromise
    points: tuple[Point, ...]


_FREE_CHOICE = (
    Point(
        slug="closed-boards",
        title=_("Watch the closed boards"),
        advice=_(
            "A cell that points at a closed board lets O play anywhere. That is usually a "
            "mistake, and it costs more as the game goes on. Even taking a board often does not "
            "pay for it."
        ),
        diagram=Diagram(
            "e9 i6 f2 b8 h8 h6 f6 f1 a6 f4 d1 a3 c2 b2 b3 c4 d4 d3 c8 h5 e8 h4 d7 g9 i2 b5 e7 g3",
            _(
                "The yellow cell takes a board, but points at the closed centre. Any green cell "
                "is better."
            ),
            good="c1 c3 c6 c7 c9",
            bad="c5",
        ),
        steps=(
            Step(
                "e5 e9 i9 i1 a1 a7 g7 g8 h4 d7 g4 d8 h6 f3 c2 b8 h2 b4 d4 d9 i8 h8 h3 c1 a3 c8 "
                "h1 a2 b2 b1 a9 i2 b7 g1",
                _("Send O to an open board"),
                _("Two boards are closed. Which of your cells point at them?"),
                give_no_free_choice,
            ),
        ),
        moral=_("You took a board, and O has only one board to play in."),
    ),
    Point(
        slug="lesser-gift",
        title=_("A board costs less"),
        advice=_(
            "Sometimes you have to give O something. Sending O to take a board is usually better "
            "than giving a free choice."
        ),
        diagram=Diagram(
            "e5 e7 g7 g1 a1 a2 b6 f2 b7 g2 b8 h6 f8 h7 g3 c3 c9 i3 c8 h2 b2 b4 d9 i7 g6 f1 a7 g9 "
            "i8 h3 c1 a5 e8 h8 h4 d2 b9 i5 e6 f5 e4 d8",
            _(
                "The green cell lets O take the top-left board. The yellow cells give a free "
                "choice, which is worse."
            ),
            good="h1",
            bad="h5 h9",
        ),
        steps=(
            Step(
                "e9 i5 e6 f1 a6 f2 b9 i4 d1 a4 d4 d5 e3 c3 c4 d7 g9 i6 f4 d2 b6 f6 f3 c6 f7 g6 "
                "f8 h6 f9 h1 a2 b3 c5 h4 d8 h7 g3 c7 g7 g4",
                _("Pick the smaller gift"),
                _("All three of your cells give O something. Two of them give too much."),
                give_no_free_choice,
            ),
        ),
        moral=_("O can take a board, but a free choice would have won O the game."),
    ),
)

_SENDING = (
    Point(
        slug="give-no-board",
        title=_("Give no board away"),
        advice=_(
            "Before you play, look at the board that your cell points at. If O has two in a row "
            "there, O can take it. More often than not, a cell that gives nothing is better."
        ),
        diagram=Diagram(
            "e5 e7 g3 c2 b9 i9 i5 e4 d3 c4 d9 i3",
            _("The yellow cells point at boards where O has two in a row. The green ones do not."),
            good="c1 c3 c6 c7 c8",
            bad="c5 c9",
        ),
        steps=(
            Step(
                "e7 g1 a1 a8 h4 d2 b7 g5 e1 a7 g8 h5 e8 h6 f3 c5 e6 f7 g9 i8 h2 b5 e5 e9 i5 e4 "
                "d3 c8 h7 g2 b2 b9 i9 i1 a9 i4 d4 d8",
                _("Give O no board"),
                _("You have four cells. Look at the board that each one points at."),
                goals.give_nothing,
            ),
        ),
        moral=_("O has nothing to take there."),
    ),
    Point(
        slug="give-no-row",
        title=_("Do not help O to build"),
        advice=_(
            "Two in a row starts with one mark. It is usually better to send O to a board where O "
            "has no mark, or none in a line that is still free."
        ),
        diagram=Diagram(
            "e5 e7 g1 a3 c7 g8 h6 f3 c8 h3 c6 f1 a8 h4 d4 d9 i8 h8 h1 a4 d3 c9 i2 b8",
            _("Each yellow cell lets O make two in a row. After the green cell, O cannot."),
            good="h9",
            bad="h2 h5 h7",
        ),
        steps=(
            Step(
                "e5 e7 g2 b2 b7 g3 c3 c8 h4 d4 d1 a9 i9 i8 h6 f7",
                _("Let O make no two in a row"),
                _("O has a mark in most boards. Which of your cells points at one with none?"),
                goals.allow_no_two_in_a_row,
            ),
        ),
        moral=_("Whatever O plays there, it makes no two in a row."),
    ),
)

_TAKE_OR_BLOCK = (
    Point(
        slug="take",
        title=_("Take what is safe"),
        advice=_(
            "When you can take a board, look at that move first. If it gives O no board and no "
            "free choice, it is usually better than waiting."
        ),
        diagram=Diagram(
            "e9 i5 e8 h2 b2 b5",
            _("The green cell takes the centre board, and sends O to an empty one."),
            good="e7",
        ),
        steps=(
            Step(
                "a5 e5 e9 i8 h4 d2 b9 i5 e4 d5 e7 g1 a6 f1 a4 d7 g8 h5",
                _("Take the centre board"),
                _("Two cells take it, but only one of them is safe."),
                goals.safely(take("centre")),
            ),
        ),
        moral=_("The other cell would have given O a free choice."),
    ),
    Point(
        slug="block",
        title=_("Block while you are there"),
        advice=_(
            "When O has two in a row in the board that you are playing in, you can fill the third "
            "cell. If that gives nothing away, it is usually better than leaving it."
        ),
        diagram=Diagram(
            "e3 c9 i8 h6 f9 i5 e9 i9",
            _("O has two in a row in the bottom-right board. The green cell blocks them."),
            good="i1",
        ),
        steps=(
            Step(
                "a1 a9 i1 a6 f4 d5 e5 e8 h6 f1",
                _("Block O"),
                _("O is one mark away from taking this board."),
                goals.safely(goals.block),
            ),
        ),
        moral=_("O’s row is stopped, and now you have two in a row yourself."),
    ),
)

_ATTACK = (
    Point(
        slug="two-in-a-row",
        title=_("Make two in a row"),
        advice=_(
            "With two in a row, you can take the board as soon as O sends you back to it, unless O "
            "blocks first. If you can make two and give nothing away, that is usually better than "
            "waiting."
        ),
        diagram=Diagram(
            "c4 d5 e4 d3 c6 f6 f3 c1 a5 e5",
            _("Either green cell gives you two in a row in the centre board."),
            good="e1 e7",
        ),
        steps=(
            Step(
                "e5 e4 d9 i3 c4 d3 c6 f3 c5 e7 g7 g9 i2 b7 g4 d8 h4 d2 b2 b9",
                _("Make two in a row"),
                _("There are two ways to do it here. One of them gives O a board."),
                goals.safely(goals.make_two_in_a_row),
            ),
        ),
        moral=_("You need one more mark here, so O has to think twice before sending you back."),
    ),
    Point(
        slug="trap",
        title=_("Set a trap"),
        advice=_(
            "With two in a row in several boards, you can leave O no safe cell. Look for a board "
            "where every empty cell lets you take something. More often than not, it pays to "
            "send O there."
        ),
        diagram=Diagram(
            "c4 d4 d8 h7 g2 b1 a4 d2 b8 h5 e3 c1 a1 a9 i5 e8 h3 c6 f6 f5 e2 b7 g5 e9 i4 d7 g4 d6 "
            "f4 d3 c3 c7 g1 a2 b4",
            _(
                "You have sent O to the left board. Each yellow cell takes it, but points at a "
                "board that you can take."
            ),
            bad="d1 d5 d9",
        ),
        steps=(
            Step(
                "e5 e9 i8 h8 h9 i4 d1 a1 a8 h2 b1 a9 i1 a3 c3 c4 d4 d7 g7 g6 f2 b7 g4 d5 e8 h4 "
                "d2 b3 c1 a6",
                _("Leave O no safe cell"),
                _("You have two in a row in four boards. Where does every answer give you one?"),
                goals.take_a_board_next,
            ),
        ),
        moral=_("Whatever O plays, you can take a board next."),
    ),
)

_CENTRE = (
    Point(
        slug="guard-the-centre",
        title=_("Guard the centre"),
        advice=_(
            "The centre board lies on four lines, a corner on three, and an edge on two. While it "
            "is open, every centre cell gives O a move there, so another safe cell is usually "
            "better."
        ),
        diagram=Diagram(
            "e5 e3 c4 d1 a1 a6 f8 h3 c8 h8 h9 i9 i8 h1 a4 d8 h2 b8",
            _("The yellow cell sends O to the centre board. The green ones keep O out."),
            good="h4 h6 h7",
            bad="h5",
        ),
        steps=(
            Step(
                "e5 e1 a6 f2 b3 c8 h6 f1 a4 d8 h4 d4 d1 a5 e4 d7 g4 d6 f3 c4",
                _("Keep O out of the centre"),
                _("Two cells block O in this board, but one of them costs too much."),
                goals.safely(goals.keep_out_of_the_centre),
            ),
        ),
        moral=_("O gets no move in the centre this time."),
    ),
    Point(
        slug="give-an-edge",
        title=_("Give up an edge first"),
        advice=_(
            "The edges are the top, left, right and bottom boards. If you have to let O take a "
            "board, an edge usually costs you less than the centre."
        ),
        diagram=Diagram(
            "e5 e9 i9 i4 d4 d6 f8 h3 c4 d3 c8 h4 d7 g7 g2 b1 a8 h7 g6 f7 g1 a1 a3 c3 c6 f3 c2 b9 "
            "i7 g3 c1 a9 i8 h8 h6 f6 f2 b8 h5 e6 f5 e4 d8 h2 b2 b7",
            _("Each green cell lets O take an edge. The yellow cell gives up the centre."),
            good="g4 g8",
            bad="g5",
        ),
        steps=(
            Step(
                "c3 c5 e1 a8 h8 h7 g4 d2 b7 g2 b4 d6 f4 d4 d8 h1 a5 e7 g5 e9 i8 h9 i7 g7 g1 a6 "
                "f3 c2 b3 c9 i4 d1 a3 c8 h6 f2 b8 h2 b2 b1 a2 b9 i1 a4 d7 g8",
                _("Give O only an edge"),
                _("O can take a board whatever you play. You choose which."),
                goals.give_only_an_edge,
            ),
        ),
        moral=_("O can have the left board. The centre is still open."),
    ),
)

_OPENING = (
    Point(
        slug="first-move",
        title=_("Start in the middle"),
        advice=_(
            "The computer’s best first move is the centre cell of the centre board. Its worst is "
            "the centre cell of an edge board, which gives O the first move in the centre."
        ),
        diagram=Diagram(
            "",
            _("The best first move is green, and the four worst are yellow."),
            good="e5",
            bad="b5 d5 f5 h5",
        ),
        steps=(
            Step(
                "",
                _("Play the best first move"),
                _("The game is new, and you may play anywhere."),
                goals.begin_in_the_middle,
            ),
        ),
        moral=_("O has to answer in the centre board, where you already have a mark."),
    ),
    Point(
        slug="stay",
        title=_("Keep O close"),
        advice=_(
            "Early on, the best move usually sends O to a board where O has no mark yet. Often "
            "that is the very board that you are playing in."
        ),
        diagram=Diagram(
            "e5 e4 d6 f4",
            _(
                "O has no mark in the left board, and the green cell sends O there. The yellow "
                "cell helps O in the centre."
            ),
            good="d4",
            bad="d5",
        ),
        steps=(
            Step(
                "i9 i5 e5 e8 h8 h1",
                _("Make O answer in this board"),
                _("The top-left board is empty. Which of its cells points back at it?"),
                send_to("top-left"),
            ),
        ),
        moral=_("You have the first mark there, and O has to start from nothing."),
    ),
)

_LAST_BOARD = (
    Point(
        slug="win-first",
        title=_("Look for the win first"),
        advice=_(
            "Once you have two boards in a line, find the third. On every turn, ask first whether "
            "you can take it, above all when you have a free choice."
        ),
        diagram=Diagram(
            "e7 g2 b4 d2 b7 g5 e9 i9 i4 d1 a8 h6 f8 h5 e1 a7 g8 h4 d4 d7 g4 d5 e4 d3 c7 g3 c3 c5 "
            "a2 b2 b6 f2 b3 c2 b9 i7 g1 a1 a5 c8 f6 f7 g6 f1 i6 f3",
            _("The green cell wins the game. The yellow cell only takes a board."),
            good="i5",
            bad="g7",
        ),
        steps=(
            Step(
                "e5 e3 c3 c5 e8 h9 i2 b1 a7 g4 d4 d3 c8 h3 c4 d9 i3 c9 i1 a3 c1 a2 b4 d6 f2 b3 "
                "c7 g5 e4 a1 f5 e2 b5 e7 g2 b8 h5 e1",
                _("Win in one move"),
                _("Three boards in a line win the game. You have two, and a free choice."),
                win_by_a_line,
            ),
        ),
        moral=_("Just in time: after any other move, O could have forced a win."),
    ),
    Point(
        slug="keep-out",
        title=_("Keep O from the win"),
        advice=_(
            "Then find the board that would win O the game. If O has two in a row there, two "
            "kinds of cell let O in: those that point at it, and those that give a free choice."
        ),
        diagram=Diagram(
            "e3 c4 d4 d1 a9 i9 i6 f6 f3 c8 h7 g4 d6 f1 a7 g7 g2 b2 b5 e6 f9 i8 h6 f7 g3 c2 b6 f4 "
            "d5 e2 b3 c5 e5 e7 g1 a2",
            _(
                "O needs the bottom-right board. One yellow cell points at it, and two give a "
                "free choice. The green cells are safe."
            ),
            good="b1 b8",
            bad="b4 b7 b9",
        ),
        steps=(
            Step(
                "e9 i3 c5 e8 h3 c8 h9 i2 b7 g9 i1 a6 f6 f4 d9 i4 d1 a3 c1 a9 i9 i8 h6 f2 b9 i5 "
                "e6 f9 b6 f1 e3 c7 g4 d3 c2 b4 d6 f7",
                _("Do not let O win"),
                _("O needs one more board. Find it, and then every cell that leads there."),
                goals.allow_no_win,
            ),
        ),
        moral=_("O needed the top-right board, and cannot get there on this turn."),
    ),
)

_FORCED_MOVES = (
    Point(
        slug="look-ahead",
        title=_("Look one move further"),
        advice=_(
            "Late in the game, a board usually has only a few empty cells, so you can try them "
            "all in your head. Where can O send you next, and will you have a safe cell there?"
        ),
        diagram=Diagram(
            "e4 d6 f6 f2 b7 g4 d4 d5 e9 i1 a2 b8 h4 d3 c9 i6 f7 g5 e5 e6 f5 e1 a9 i2 b4 d1 a7 g7 "
            "g2 b1 a1 a6 f8 h2 b5 e7 g8 h8 h5 e3 c4 d8 h7 g6 f4 d2 b3 c8 h9 i8 h1 a5",
            _(
                "Too late: O has sent you to the centre. Both yellow cells give a free choice, "
                "and then O wins."
            ),
            bad="e2 e8",
        ),
        steps=(
            Step(
                "c3 c2 b2 b6 f2 b8 h2 b1 a5 e7 g4 d9 i5 e1 a4 d4 d2 b4 d3 c8 h8 h9 i3 c1 a6 f4 "
                "d8 h3 c9 i7 g8 h6 f6 f7 g6 f5 e6 f3 c4 d7 g7 g3",
                _("Find the one safe cell"),
                _("None of your three cells loses at once, but two of them lose a move later."),
                goals.allow_no_forced_win,
            ),
        ),
        moral=_("The other two let O take the centre, and send you where no cell is safe."),
    ),
    Point(
        slug="force",
        title=_("Leave O no choice"),
        advice=_(
            "Send O to a board with one empty cell, and you know O’s move before it is played. "
            "String such moves together, and you can count your way to the end."
        ),
        diagram=Diagram(
            "e5 e3 c6 f3 c3 c1 a2 b9 i4 d7 g1 a6 f8 h2 b1 a4 d4 d9 i6 f2 b2 b6 f4 d6 f9 i7 g7 g6 "
            "f1 a5 e2 b4 d8 h8 h6 f7 g4 d1 c4 d3 c9 i8 h5 e6",
            _(
                "The green cell leaves O one move. It points at the centre board, where you then "
                "win the game."
            ),
            good="f6",
        ),
        steps=(
            Step(
                "e9 i2 b2 b4 d3 c8 h8 h2 b9 i7 g6 f4 d9 i6 f8 h9 i3 c2 b3 c9 i4 d6 f2 b6 f7 g7 "
                "g5 e2 b8 h7 g1 a6 f1 a4 d5 e3 c4 d1 a7 g8 h4 d7 g4 d4 a5 e7 c6 f9 i5 e5 f6 f3 "
                "c1 a8 h5 c5 h6 f5 a1 a9",
                _("Win in three moves"),
                _("You need the bottom-right board. First send O where there is little choice."),
                goals.keep_the_forced_win,
            ),
            Step(
                "i1 a2",
                _("Now leave O one move"),
                _("Which board has a single empty cell, and where does that cell point?"),
                goals.keep_the_forced_win,
            ),
            Step(
                "b1 a3",
                _("Win in one move"),
                _("O had to give you a free choice."),
                goals.keep_the_forced_win,
            ),
        ),
        moral=_("From your first move on, O had no way out."),
    ),
)

_IN_ORDER = (
    Chapter(
        "free-choice",
        _("Never give a free choice for nothing"),
        _("Why closed boards are dangerous, and what to give instead."),
        _FREE_CHOICE,
    ),
    Chapter(
        "sending",
        _("Look before you send"),
        _("What to check in the board that your cell points at."),
        _SENDING,
    ),
    Chapter(
        "take-or-block",
        _("Take it or block it"),
        _("What to do when a board is one mark from being won."),
        _TAKE_OR_BLOCK,
    ),
    Chapter(
        "attack",
        _("Go on the attack"),
        _("How two in a row leaves your opponent fewer safe cells."),
        _ATTACK,
    ),
    Chapter(
        "centre",
        _("The boards that matter"),
        _("Which board to fight for, and which to let go."),
        _CENTRE,
    ),
    Chapter(
        "opening",
        _("The first moves"),
        _("Where to begin, and where to send your opponent next."),
        _OPENING,
    ),
    Chapter(
        "the-last-board",
        _("The board that wins"),
        _("Two questions to ask when a line of boards is near."),
        _LAST_BOARD,
    ),
    Chapter(
        "forced-moves",
        _("Endgames of forced moves"),
        _("How to count your way to the end when few cells are left."),
        _FORCED_MOVES,
    ),
)

CHAPTERS = {chapter.slug: chapter for chapter in _IN_ORDER}
