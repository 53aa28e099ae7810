"""Opponents of every strength from level 1 to level 5, and their ratings."""

from dataclasses import dataclass

from games.ai.levels import LEVELS, Style
from games.engine import Move, Position, Variant


@dataclass(frozen=True)
class Rung:
    style: Style
    standard: int
    most_boards: int

    @property
    def ratings(self) -> dict[Variant, int]:
        return {Variant.STANDARD: self.standard, Variant.MOST_BOARDS: self.most_boards}


#: From the weakest.
RUNGS = (
    Rung(LEVELS[1], 400, 400),
    Rung(Style(expansions=0, noise=2.4, greed=1.4, hesitancy=0.5), 470, 500),
    Rung(Style(expansions=0, noise=1.8, greed=1.0, hesitancy=0.15), 580, 610),
    Rung(Style(expansions=0, noise=1.0, greed=0.5), 700, 730),
    Rung(LEVELS[2], 820, 830),
    Rung(Style(expansions=6, noise=1.0), 930, 950),
    Rung(LEVELS[3], 1060, 1090),
    Rung(Style(expansions=9, noise=0.5), 1130, 1180),
    Rung(Style(expansions=14, noise=0.43), 1220, 1280),
    Rung(LEVELS[4], 1340, 1420),
    Rung(Style(expansions=20, noise=0.23), 1420, 1520),
    Rung(Style(expansions=20, noise=0.16), 1490, 1600),
    Rung(Style(expansions=22, noise=0.1), 1590, 1660),
    Rung(Style(expansions=30, noise=0.05), 1690, 1750),
    Rung(Style(expansions=50, noise=0.02), 1790, 1820),
    Rung(Style(expansions=130, noise=0.01), 1900, 1980),
    Rung(Style(expansions=360, noise=0.01), 2000, 2100),
    Rung(Style(expansions=1100, noise=0.01), 2100, 2230),
    Rung(Style(expansions=3800, noise=0.01), 2170, 2360),
    Rung(LEVELS[5], 2250, 2500),
)


def level_rating(level: int, variant: Variant) -> int:
    """A level's rating. Raises KeyError for an unknown level."""
    return next(rung.ratings[variant] for rung in RUNGS if rung.style == LEVELS[level])


def nearest_rung(rating: float, variant: Variant) -> Rung:
    """The rung nearest to a rating. Of two that are equally near, the weaker."""
    return min(RUNGS, key=lambda rung: abs(rung.ratings[variant] - rating))


def nearest_rating(rating: float, variant: Variant) -> int:
    return nearest_rung(rating, variant).ratings[variant]


def choose_move_at(position: Position, rating: int, seed: int | None = None) -> Move:
    """The move of the rung nearest to a rating, as `choose_move` gives a level's."""
    return nearest_rung(rating, position.variant).style.think(position, seed).best.move
