"""Opponents of every strength from level 1 to level 5, and their ratings."""

from dataclasses import dataclass

from games.ai.levels import LEVELS, Style
from games.engine import Move, Position, Variant


@dataclass(frozen=True)
class Rung:
    style: Style
    standard: int
    most_boards: int
    #: The key of the named opponent that plays it, if one does. Games store it.
    creature: str = ""

    @property
    def ratings(self) -> dict[Variant, int]:
        return {Variant.STANDARD: self.standard, Variant.MOST_BOARDS: self.most_boards}


#: From the weakest.
RUNGS = (
    Rung(LEVELS[1], 400, 400, "snail"),
    Rung(Style(expansions=0, noise=2.4, greed=1.4, hesitancy=0.5), 470, 500),
    Rung(Style(expansions=0, noise=1.8, greed=1.0, hesitancy=0.15), 580, 610, "moth"),
    Rung(Style(expansions=0, noise=1.2, greed=0.65), 660, 700),
    Rung(LEVELS[2], 810, 810, "bat"),
    Rung(Style(expansions=6, noise=1.0), 930, 930, "spider"),
    Rung(LEVELS[3], 1050, 1070, "owl"),
    Rung(Style(expansions=9, noise=0.5), 1120, 1170),
    Rung(Style(expansions=14, noise=0.43), 1210, 1270, "frog"),
    Rung(LEVELS[4], 1330, 1410, "fox"),
    Rung(Style(expansions=20, noise=0.23), 1410, 1510),
    Rung(Style(expansions=20, noise=0.16), 1490, 1590, "crab"),
    Rung(Style(expansions=22, noise=0.1), 1590, 1640),
    Rung(Style(expansions=30, noise=0.05), 1680, 1740, "scorpion"),
    Rung(Style(expansions=50, noise=0.02), 1780, 1810),
    Rung(Style(expansions=130, noise=0.01), 1900, 1960, "snake"),
    Rung(Style(expansions=360, noise=0.01), 1990, 2090),
    Rung(Style(expansions=1100, noise=0.01), 2100, 2220, "bear"),
    Rung(Style(expansions=3800, noise=0.01), 2160, 2340),
    Rung(LEVELS[5], 2240, 2490, "dragon"),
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
