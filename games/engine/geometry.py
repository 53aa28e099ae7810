"""Where boards and cells lie in a drawing of 300 by 300 units."""

from games.engine import Move

Point = tuple[float, float]

BOARD, GAP, CELL = 96, 6, 30
INSET = (BOARD - 3 * CELL) / 2


def board_corner(board: int) -> Point:
    return board % 3 * (BOARD + GAP), board // 3 * (BOARD + GAP)


def board_centre(board: int) -> Point:
    return offset(board_corner(board), BOARD / 2)


def cell_centre(move: Move) -> Point:
    x, y = offset(board_corner(move.board), INSET + CELL / 2)
    return x + move.cell % 3 * CELL, y + move.cell // 3 * CELL


def offset(point: Point, by: float) -> Point:
    return point[0] + by, point[1] + by
