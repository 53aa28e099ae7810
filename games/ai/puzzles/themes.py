"""What a puzzle is about. Each theme is a fact about its solution that the rules can check."""

from collections.abc import Sequence
from enum import StrEnum

from games.engine import MOVES, Mark, Move, Position
from games.engine.grid import FULL, HAS_LINE, SQUARES
from games.engine.position import OPEN, Reason


class Theme(StrEnum):
    """A puzzle's theme. All but SAVE and COUNT are about its first move, the only right one."""

    SAVE = "save"
    FINISH = "finish"
    CAPTURE = "capture"
    RESTRAINT = "restraint"
    BLOCK = "block"
    SACRIFICE = "sacrifice"
    FREE_CHOICE = "free-choice"
    SQUEEZE = "squeeze"
    DOUBLE_THREAT = "double-threat"
    QUIET = "quiet"
    COUNT = "count"


def themes_of(position: Position, solution: Sequence[Move]) -> tuple[Theme, ...]:
    """A solution that does not end in the mover's win is a save."""
    move, mover = solution[0], position.turn
    after, end = position.play(move), position.play(*solution).outcome
    is_won = bool(end and end.winner is mover)
    takes, blocks = _takes(position, mover, move), _takes(position, mover.other, move)
    could_take = any(_takes(position, mover, other) for other in position.legal_moves)
    gives_board = any(_takes(after, mover.other, reply) for reply in after.legal_moves)
    is_confined = len(after.playable_boards) == 1
    holds = {
        Theme.SAVE: not is_won,
        Theme.FINISH: is_won and len(solution) == 1,
        Theme.CAPTURE: takes and not after.outcome,
        Theme.RESTRAINT: could_take and not takes,
        Theme.BLOCK: blocks and not takes,
        Theme.SACRIFICE: gives_board,
        Theme.FREE_CHOICE: _is_free(after),
        Theme.SQUEEZE: is_confined and all(_is_free(after.play(one)) for one in after.legal_moves),
        Theme.DOUBLE_THREAT: not after.outcome and len(_boards_that_win(after, mover)) > 1,
        Theme.QUIET: is_confined and not (could_take or blocks or gives_board),
        Theme.COUNT: is_won and end is not None and end.reason is Reason.COUNT,
    }
    return tuple(theme for theme in Theme if holds[theme])


def _takes(position: Position, side: Mark, move: Move) -> bool:
    return HAS_LINE[position.cells(side)[move.board] | 1 << move.cell]


def _is_free(position: Position) -> bool:
    return len(position.playable_boards) > 1


def _boards_that_win(position: Position, side: Mark) -> set[int]:
    """The boards in which one more mark would give the side a line of boards."""
    won = sum(1 << board for board, state in enumerate(position.boards) if state == side)
    return {
        board
        for board, state in enumerate(position.boards)
        if state == OPEN and HAS_LINE[won | 1 << board]
        for cell in SQUARES[FULL ^ (position.x[board] | position.o[board])]
        if _takes(position, side, MOVES[board * 9 + cell])
    }
