"""What a lesson can ask of X's move. A goal says what is wrong with a move, if anything."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.base.translation import fill
from games.engine import Mark, Move, Position
from games.engine.grid import SQUARE_NAMES
from games.engine.position import TIED
from games.play.board_names import BOARD_NAMES, CELL_NAMES


class Objection(NamedTuple):
    text: StrOrPromise
    reply: Move | None = None  # O's answer, if that shows what is wrong


Goal = Callable[[Position, Move], Objection | None]


def send_to(place: str) -> Goal:
    board = SQUARE_NAMES.index(place)

    def goal(position: Position, move: Move) -> Objection | None:
        if position.play(move).forced_board == board:
            return None
        message = _(
            "That is the %(picked_cell)s cell, so it sends O to the %(picked_board)s board. "
            "For the %(board)s board, pick the %(cell)s cell."
        )
        picked = {"picked_cell": CELL_NAMES[move.cell], "picked_board": BOARD_NAMES[move.cell]}
        return Objection(fill(message, board=BOARD_NAMES[board], cell=CELL_NAMES[board], **picked))

    return goal


def take(place: str) -> Goal:
    board = SQUARE_NAMES.index(place)

    def goal(position: Position, move: Move) -> Objection | None:
        if position.play(move).boards[board] == Mark.X:
            return None
        message = _("That makes no three in a row in the %(board)s board. Find your two there.")
        return Objection(fill(message, board=BOARD_NAMES[board]))

    return goal


def tie(place: str) -> Goal:
    board = SQUARE_NAMES.index(place)

    def goal(position: Position, move: Move) -> Objection | None:
        if position.play(move).boards[board] == TIED:
            return None
        message = _("The %(board)s board still has an empty cell, which would give O a row.")
        return Objection(fill(message, board=BOARD_NAMES[board]))

    return goal


def win_by_a_line(position: Position, move: Move) -> Objection | None:
    after = position.play(move)
    if after.outcome and after.outcome.line:
        return None
    if after.boards[move.board] == Mark.X:
        return Objection(_("That takes a board, but it is not in line with your other two."))
    return Objection(_("That takes no board. Which one lies in line with the two that you have?"))


def give_no_free_choice(position: Position, move: Move) -> Objection | None:
    after = position.play(move)
    if after.forced_board is not None:
        return None
    if win := winning_reply(after):
        message = _(
            "That cell points at the closed %(board)s board, so O may play anywhere, "
            "and wins the game."
        )
    else:
        message = _("That cell points at the closed %(board)s board, so O may play anywhere.")
    return Objection(fill(message, board=BOARD_NAMES[move.cell]), win)


def force_a_return_to(place: str) -> Goal:
    board = SQUARE_NAMES.index(place)

    def goal(position: Position, move: Move) -> Objection | None:
        after = position.play(move)
        for reply in after.legal_moves:
            if board not in after.play(reply).playable_boards:
                message = _(
                    "O has a choice there, and keeps you out of the %(board)s board. "
                    "Look for a board with only one empty cell."
                )
                return Objection(fill(message, board=BOARD_NAMES[board]), reply)
        return None

    return goal


def win_on_the_count(position: Position, move: Move) -> Objection | None:
    after = position.play(move)
    if _is_won_by(after, Mark.X):
        return None
    return Objection(_("That leaves the last board, and so the game, to O."), winning_reply(after))


def winning_reply(position: Position) -> Move | None:
    replies = position.legal_moves
    return next((reply for reply in replies if _is_won_by(position.play(reply), Mark.O)), None)


def _is_won_by(position: Position, side: Mark) -> bool:
    return bool(position.outcome and position.outcome.winner is side)
