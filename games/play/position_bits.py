"""Positions as bits, to find one however the board is turned or mirrored."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from operator import xor

from games.engine import MOVES, Mark, Move, Position
from games.engine.grid import SQUARES
from games.engine.symmetry import ALL_SYMMETRIES

#: Positions with fewer marks than this are common property.
OPENING_PLIES = 8

#: A position's marks as bits: X's cells by their index, then O's. The variant and the board
#: to play are left out, because advice would survive a change of either.
Marks = int


@lru_cache(maxsize=4096)
def images(position: Position) -> tuple[Marks, ...]:
    """The position's marks in each of the eight ways to turn or mirror the board."""
    taken = (bits for mark in Mark for bits in _images_of_each(position, mark))
    return tuple(map(sum, zip(_NO_MARKS, *taken, strict=True)))


@lru_cache(maxsize=4096)
def marks_after(moves: str) -> Marks:
    """Online and unassisted games all begin on the empty board."""
    return sum(
        _bit(Move.parse(move), Mark.O if ply % 2 else Mark.X)
        for ply, move in enumerate(moves.split())
    )


def key_of(position: Position) -> str:
    """The same for all its images. An opening has none."""
    return f"{min(images(position)):x}" if position.ply >= OPENING_PLIES else ""


def keys_within_a_move(position: Position) -> Iterator[str]:
    """A position's key, and those of the positions that could come just before or after."""
    yield key_of(position)
    own, turn = images(position), position.turn
    after = (_IMAGES[turn][move.board][move.cell] for move in position.legal_moves)
    for change in chain(_images_of_each(position, turn.other), after):
        yield f"{min(map(xor, own, change)):x}"


def _images_of_each(position: Position, mark: Mark) -> list[tuple[Marks, ...]]:
    boards = zip(_IMAGES[mark], position.cells(mark), strict=True)
    return [of_cells[cell] for of_cells, taken in boards for cell in SQUARES[taken]]


def _images_of_one(board: int, cell: int, mark: Mark) -> tuple[Marks, ...]:
    return tuple(_bit(symmetry.move(Move(board, cell)), mark) for symmetry in ALL_SYMMETRIES)


def _bit(move: Move, mark: Mark) -> Marks:
    return 1 << (move.index + len(MOVES) * (mark is Mark.O))


_NO_MARKS = (0,) * len(ALL_SYMMETRIES)
#: Of a single mark: by its side, its board and its cell.
_IMAGES = {
    mark: [[_images_of_one(board, cell, mark) for cell in range(9)] for board in range(9)]
    for mark in Mark
}
