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
    Rung(Style(expansions=0, noise=2.4, greed=1.4, hesitancy=0.5), 450, 460),
    Rung(Style(expansions=0, noise=1.8, greed=1.0, hesitancy=0.15), 570, 590),
    Rung(Style(expansions=0, noise=1.0, greed=0.5), 610, 680),
    Rung(LEVELS[2], 690, 830),
    Rung(Style(expansions=6, noise=0.8), 870, 940),
    Rung(LEVELS[3], 1020, 1090),
    Rung(Style(expansions=9, noise=0.42), 1090, 1180),
    Rung(Style(expansions=14, noise=0.35), 1240, 1270),
    Rung(LEVELS[4], 1350, 1420),
    Rung(Style(expansions=20, noise=0.17), 1470, 1540),
    Rung(Style(expansions=25, noise=0.09), 1590, 1620),
    Rung(Style(expansions=45, noise=0.05), 1730, 1760),
    Rung(Style(expansions=100, noise=0.02), 1880, 1910),
    Rung(Style(expansions=240, noise=0.02), 1980, 2080),
    Rung(Style(expansions=600, noise=0.02), 2060, 2240),
    Rung(Style(expansions=1600, noise=0.02), 2160, 2380),
    Rung(Style(expansions=5000, noise=0.02), 2270, 2510),
    Rung(Style(expansions=17_000, noise=0.02), 2320, 2650),
    Rung(LEVELS[5], 2410, 2700),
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
