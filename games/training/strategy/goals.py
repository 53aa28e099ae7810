"""What the guide can ask of X's move, beyond the lessons' goals."""

from django.utils.translation import gettext_lazy as _

from games.ai import puzzles
from games.ai.review.sequels import threatens
from games.base.translation import fill
from games.engine import Mark, Move, Position
from games.engine.grid import SQUARE_NAMES
from games.play.board_names import BOARD_NAMES
from games.training.lessons.goals import Goal, Objection, give_no_free_choice, winning_reply

CENTRE = SQUARE_NAMES.index("centre")
EDGES = [SQUARE_NAMES.index(place) for place in ("top", "left", "right", "bottom")]


def safely(goal: Goal) -> Goal:
    """The goal, met with no gift of a free choice or of a board."""

    def safe_goal(position: Position, move: Move) -> Objection | None:
        return goal(position, move) or give_nothing(position, move)

    return safe_goal


def give_nothing(position: Position, move: Move) -> Objection | None:
    if objection := give_no_free_choice(position, move):
        return objection
    if capture := _capture(position.play(move)):
        message = _("That sends O to the %(board)s board, and O takes it.")
        return Objection(fill(message, board=BOARD_NAMES[capture.board]), capture)
    return None


def allow_no_two_in_a_row(position: Position, move: Move) -> Objection | None:
    if objection := give_nothing(position, move):
        return objection
    after = position.play(move)
    for reply in after.legal_moves:
        if threatens(after.play(reply), Mark.O, reply.board):
            message = _("That sends O to the %(board)s board, and O makes two in a row there.")
            return Objection(fill(message, board=BOARD_NAMES[reply.board]), reply)
    return None


def block(position: Position, move: Move) -> Objection | None:
    if threatens(position.play(move), Mark.O, move.board):
        return Objection(_("O still has two in a row there. Which cell would make it three?"))
    return None


def make_two_in_a_row(position: Position, move: Move) -> Objection | None:
    if threatens(position.play(move), Mark.X, move.board):
        return None
    return Objection(_("Look for a line that has one mark of yours, and two empty cells."))


def take_a_board_next(position: Position, move: Move) -> Objection | None:
    after = position.play(move)
    for reply in after.legal_moves:
        if not _capture(after.play(reply)):
            return Objection(_("O answers like this, and you have no board to take."), reply)
    return None


def keep_out_of_the_centre(position: Position, move: Move) -> Objection | None:
    if position.play(move).forced_board == CENTRE:
        return Objection(_("That is a centre cell, so it gives O a move in the centre board."))
    return None


def give_only_an_edge(position: Position, move: Move) -> Objection | None:
    if objection := give_no_free_choice(position, move):
        return objection
    capture = _capture(position.play(move))
    if capture and capture.board not in EDGES:
        message = _("O takes the %(board)s board, which lies on more lines than an edge does.")
        return Objection(fill(message, board=BOARD_NAMES[capture.board]), capture)
    return None


def begin_in_the_middle(position: Position, move: Move) -> Objection | None:
    if move == Move(CENTRE, CENTRE):
        return None
    return Objection(_("The computer knows a better start. Look at the very middle."))


def allow_no_win(position: Position, move: Move) -> Objection | None:
    if win := winning_reply(position.play(move)):
        message = _("That lets O into the %(board)s board, and O wins the game.")
        return Objection(fill(message, board=BOARD_NAMES[win.board]), win)
    return None


def allow_no_forced_win(position: Position, move: Move) -> Objection | None:
    judgement = puzzles.judge(position, move, puzzles.Goal.SAVE)
    if judgement.is_right:
        return None
    message = _("O answers like this. Now look at your cells: whichever you pick, O can win.")
    return allow_no_win(position, move) or Objection(message, judgement.reply)


def keep_the_forced_win(position: Position, move: Move) -> Objection | None:
    judgement = puzzles.judge(position, move)
    if judgement.is_right:
        return None
    message = _("After that, you can no longer force a win. Go back, and count again.")
    return allow_no_win(position, move) or Objection(message, judgement.reply)


def _capture(position: Position) -> Move | None:
    """A move that takes a board, for the side whose turn it is."""
    moves, side = position.legal_moves, position.turn
    return next((move for move in moves if position.play(move).boards[move.board] == side), None)
