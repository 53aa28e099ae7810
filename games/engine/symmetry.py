"""The eight ways to turn or mirror a game, under which its rules stay the same."""

from dataclasses import dataclass
from functools import cached_property

from games.engine.grid import SQUARES, SYMMETRIES
from games.engine.move import BOARD_LETTERS, MOVES, Move
from games.engine.position import Position


@dataclass(frozen=True)
class Symmetry:
    squares: tuple[int, ...]  # where each board goes, and each cell within its board

    @cached_property
    def inverse(self) -> "Symmetry":
        return Symmetry(tuple(map(self.squares.index, range(9))))

    def move(self, move: Move) -> Move:
        return MOVES[self.squares[move.board] * 9 + self.squares[move.cell]]

    def position(self, position: Position) -> Position:
        x, o = (
            tuple(self._masks[cells[board]] for board in self.inverse.squares)
            for cells in (position.x, position.o)
        )
        forced = position.forced_board
        return Position(position.variant, x, o, None if forced is None else self.squares[forced])

    def line(self, moves: str) -> str:
        """Of moves as they are written, such as `e5e1`."""
        return moves.translate(self._characters)

    @cached_property
    def _characters(self) -> dict[int, str]:
        return {
            ord(names[square]): names[image]
            for names in (BOARD_LETTERS, "123456789")
            for square, image in enumerate(self.squares)
        }

    @cached_property
    def _masks(self) -> list[int]:
        return [sum(1 << self.squares[square] for square in squares) for squares in SQUARES]


ALL_SYMMETRIES = tuple(map(Symmetry, SYMMETRIES))


def canonical(position: Position) -> tuple[Position, list[Symmetry]]:
    """The one image that stands for all eight of a position, and the symmetries that give it."""
    images = {symmetry: symmetry.position(position) for symmetry in ALL_SYMMETRIES}
    first = max(images.values(), key=lambda image: (image.x, image.o, image.forced_board))
    return first, [symmetry for symmetry, image in images.items() if image == first]


def canonical_line(moves: str) -> str:
    """The first of a written line's eight images. A longer line's begins with its beginning's.

    >>> canonical_line("e5e9"), canonical_line("e5e9i6")
    ('e5e1', 'e5e1a2')
    """
    return min(symmetry.line(moves) for symmetry in ALL_SYMMETRIES)


def distinct_moves(position: Position) -> dict[Move, list[Move]]:
    """The legal moves, with those that are images of each other grouped under the first."""
    own = [symmetry for symmetry in ALL_SYMMETRIES if symmetry.position(position) == position]
    groups: dict[Move, list[Move]] = {}
    for move in position.legal_moves:
        groups.setdefault(min(symmetry.move(move) for symmetry in own), []).append(move)
    return groups
