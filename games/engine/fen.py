"""A position as one line: nine boards, the side to move, and the board to play (`-` for any)."""

import re

from games.engine.errors import NotationError
from games.engine.grid import HAS_LINE
from games.engine.move import BOARD_LETTERS, Move
from games.engine.phrases import Phrase
from games.engine.position import OPEN, Mark, Position, Variant

_FEN = re.compile(r"((?:[xo.]{9}/){8}[xo.]{9}) ([xo]) ([1-9-])")


def format_fen(position: Position) -> str:
    boards = "/".join(
        "".join(position[Move(board, cell)] or "." for cell in range(9)) for board in range(9)
    )
    forced = "-" if position.forced_board is None else position.forced_board + 1
    return f"{boards} {position.turn} {forced}"


def parse_fen(text: str, variant: Variant = Variant.STANDARD) -> Position:
    """Read a position. Raises NotationError with the cause if it cannot occur in a game."""
    match = _FEN.fullmatch(" ".join(text.lower().split()))
    if not match:
        raise NotationError(
            Phrase(
                "a position is nine boards of nine cells (x, o or .) joined by /, "
                "then the side to move, then the board to play (1 to 9, or - for any)"
            )
        )
    grid, turn, forced = match.groups()
    x, o = (_masks(grid, mark) for mark in Mark)
    position = Position(variant, x, o, None if forced == "-" else int(forced) - 1)

    x_count, o_count = grid.count(Mark.X), grid.count(Mark.O)
    if x_count - o_count != (1 if turn == Mark.O else 0):
        raise NotationError(
            Phrase(
                "X has %(x)d marks and O has %(o)d, so it cannot be %(side)s's turn",
                x=x_count,
                o=o_count,
                side=turn.upper(),
            )
        )
    for board, letter in enumerate(BOARD_LETTERS):
        if HAS_LINE[x[board]] and HAS_LINE[o[board]]:
            raise NotationError(Phrase("board %(letter)s is won by both sides", letter=letter))
        if board == position.forced_board and position.boards[board] != OPEN:
            raise NotationError(Phrase("the board to play, %(letter)s, is closed", letter=letter))
    if HAS_LINE[_mask(position.boards, position.turn)]:
        raise NotationError(
            Phrase("%(side)s already has three boards in a row, yet is to move", side=turn.upper())
        )
    return position


def first_position(fen: str | None, variant: str) -> Position:
    """Where a game begins: at its FEN, or else on the empty board."""
    return parse_fen(fen, Variant(variant)) if fen else Position(Variant(variant))


def _masks(grid: str, mark: Mark) -> tuple[int, ...]:
    return tuple(_mask(board, mark) for board in grid.split("/"))


def _mask(squares: str, mark: Mark) -> int:
    return sum(1 << index for index, square in enumerate(squares) if square == mark)
