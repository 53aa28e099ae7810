"""A file of puzzles. Each line is a variant, a length, a rating, the game so far, and any themes.

The file holds no solutions: the solver finds them again when they are needed.
"""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from types import MappingProxyType

from games.ai.puzzles.themes import Theme
from games.engine import Position, Variant

SHIPPED_PATH = Path(__file__).parent / "puzzles.txt"

_LINE = re.compile(
    rf"({'|'.join(Variant)}) ([0-9]+) ([0-9]+) ((?:[a-i][1-9])+)((?: (?:{'|'.join(Theme)}))*)"
)


class Goal(StrEnum):
    WIN = "win"  # and play it out
    SAVE = "save"  # with the one move that draws


@dataclass(frozen=True, slots=True)
class Puzzle:
    variant: Variant
    length: int  # the winner's own moves with best play; in a save, after the best wrong move
    rating: int  # an estimate
    history: str  # the moves from the empty board, with nothing between them
    themes: tuple[Theme, ...] = ()

    @property
    def goal(self) -> Goal:
        return Goal.SAVE if Theme.SAVE in self.themes else Goal.WIN

    @property
    def id(self) -> str:
        """Made from the game, so that a new collection never gives an old id a new meaning."""
        return hashlib.sha256(f"{self.variant} {self.history}".encode()).hexdigest()[:8]

    @property
    def moves(self) -> list[str]:
        return re.findall("..", self.history)

    @property
    def position(self) -> Position:
        return Position(self.variant).play(*self.moves)


def read_puzzles(path: Path) -> list[Puzzle]:
    """Read a file of puzzles. Raises OSError, or ValueError for a line that is not one."""
    puzzles = []
    for number, line in enumerate(path.read_text("utf-8").splitlines(), start=1):
        if not (match := _LINE.fullmatch(line)):
            raise ValueError(f"line {number} is not a variant, a length, a rating and moves")
        variant, length, rating, history, names = match.groups()
        themes = tuple(map(Theme, names.split()))
        puzzles.append(Puzzle(Variant(variant), int(length), int(rating), history, themes))
    return puzzles


def write_puzzles(puzzles: Iterable[Puzzle], path: Path) -> None:
    ordered = sorted(
        puzzles, key=lambda one: (one.goal is Goal.SAVE, one.variant, one.length, one.rating)
    )
    rows = ((one.variant, one.length, one.rating, one.history, *one.themes) for one in ordered)
    path.write_text("".join(f"{' '.join(map(str, row))}\n" for row in rows), "utf-8")


@cache
def shipped_puzzles() -> Mapping[str, Puzzle]:
    """The site's puzzles, by id."""
    return MappingProxyType({puzzle.id: puzzle for puzzle in read_puzzles(SHIPPED_PATH)})
