"""Pictures of real positions, drawn on the server as SVG."""

from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.engine import MOVES, Mark, Move, Position, Variant
from games.engine.fen import first_position
from games.engine.geometry import (
    CELL,
    INSET,
    Point,
    board_centre,
    board_corner,
    cell_centre,
    offset,
)
from games.engine.move import BOARD_LETTERS
from games.engine.position import OPEN, TIED

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=1024)  # the game page draws the same ones for everyone
def diagram(
    moves: str,
    label: str = "",
    variant: str = Variant.STANDARD,
    start: str = "",
    names: bool = False,
    good: str = "",
    bad: str = "",
) -> SafeString:
    """The position after `moves`, with the `good` and `bad` cells outlined.

    With no label it is decoration. `names` shows the notation.
    """
    played = [Move.parse(move) for move in moves.split()]
    position = first_position(start, variant).play(*played)
    line = position.outcome.line if position.outcome else None
    context = {
        "label": label,
        "plates": [_plate(position, board, lit=bool(played or start)) for board in range(9)],
        "strokes": _strokes(position),
        "last_move": offset(cell_centre(played[-1]), -13) if played and not line else None,
        "outlines": [
            (offset(cell_centre(Move.parse(move)), -12), kind)
            for kind, cells in (("good", good), ("bad", bad))
            for move in cells.split()
        ],
        "line": line
        and "M{:g} {:g} {:g} {:g}".format(*board_centre(line[0]), *board_centre(line[2])),
        "names": _names() if names else [],
    }
    return render_to_string("board/_diagram.html", context)


def _plate(position: Position, board: int, *, lit: bool) -> tuple[Point, str]:
    state = position.boards[board]
    if lit and board in position.playable_boards:
        return board_corner(board), f"active {position.turn}"
    return board_corner(board), "" if state in (OPEN, TIED) else f"won {state}"


def _strokes(position: Position) -> list[tuple[str, str]]:
    """Each class of stroke with its path, from the bottom layer up."""
    open_boards = [board for board in range(9) if position.boards[board] == OPEN]
    closed_boards = [board for board in range(9) if board not in open_boards]
    taken = [(move, mark) for move in MOVES if (mark := position[move])]
    strokes = []
    for boards, fade in (open_boards, ""), (closed_boards, " faded"):
        strokes.append((f"grid{fade}", "".join(map(_grid, boards))))
        for side in Mark:
            cells = (cell_centre(m) for m, mark in taken if mark is side and m.board in boards)
            strokes.append((f"marks {side}{fade}", _marks(side, cells, 8)))
    for state in Mark.X, Mark.O, TIED:
        centres = (
            board_centre(board) for board in closed_boards if position.boards[board] == state
        )
        strokes.append((f"marks big {state.strip(TIED)}", _marks(state, centres, 26)))
    return [(classes, path) for classes, path in strokes if path]


def _marks(mark: str, centres: Iterable[Point], reach: int) -> str:
    span = 2 * reach
    shape = {
        Mark.X.value: f"m-{reach}-{reach} {span} {span}m0-{span}-{span} {span}",
        Mark.O.value: f"m0-{reach + 1}a{reach + 1} {reach + 1} 0 1 0 .01 0",
        TIED: f"m-{reach}-10h{span}m0 20h-{span}",
    }[mark]
    return "".join(f"M{x:g} {y:g}{shape}" for x, y in centres)


def _grid(board: int) -> str:
    x, y = offset(board_corner(board), INSET)
    return "".join(
        f"M{x + step:g} {y:g}v{3 * CELL}M{x:g} {y + step:g}h{3 * CELL}" for step in (CELL, 2 * CELL)
    )


def _names() -> list[tuple[Point, str, int]]:
    """The letter of each board, and the name of each cell in the middle one."""
    letters = [(board_centre(b), BOARD_LETTERS[b], 44) for b in range(9) if b != 4]
    return letters + [(cell_centre(move), str(move), 15) for move in MOVES if move.board == 4]
