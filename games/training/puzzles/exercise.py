"""A puzzle as it is set to a player, from any source."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cached_property

from django.urls import reverse

from games.engine import Position, Variant
from games.engine.fen import first_position
from games.models import Game, OwnExercise


class Source(StrEnum):
    DAILY = "daily"
    RATED = "rated"
    THEME = "theme"
    OWN = "own"


class Task(StrEnum):
    WIN = "win"
    SAVE = "save"
    IMPROVE = "improve"  # on a blunder, with any move that its review found good


@dataclass(frozen=True)
class Exercise:
    source: Source
    slug: str  # its name in an address
    key: str  # its name in attempts
    variant: Variant
    history: tuple[str, ...]  # the moves that led to it
    task: Task
    length: int | None  # of a win; that of a save would be a hint
    themes: tuple[str, ...] = ()
    rating: int | None = None  # if it is rated
    day: date | None = None  # if it is a daily puzzle
    theme: str | None = None  # if it was chosen for one
    own: OwnExercise | None = None

    @property
    def game(self) -> Game | None:
        return self.own.game if self.own else None

    @property
    def start(self) -> str:
        return self.game.start if self.game else ""

    @cached_property
    def position(self) -> Position:
        return first_position(self.start, self.variant).play(*self.history)

    @property
    def missed_by(self) -> str | None:
        """The move that was played in the game instead."""
        return self.own.played if self.own else None

    def is_solved_by(self, line: Sequence[str]) -> bool:
        """A win is played out, and the other tasks take one move. Every move is a right one."""
        return bool(self.position.play(*line).outcome if self.task is Task.WIN else line)

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.slug])


def shipped_id(key: str) -> str:
    """The shipped puzzle behind any exercise but a player's own."""
    return key.rpartition(":")[2]
