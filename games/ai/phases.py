"""The three parts of a game, as insights and matches name them."""

from enum import StrEnum


class Phase(StrEnum):
    OPENING = "opening"
    MIDDLE = "middle"
    END = "end"


PLIES = {Phase.OPENING: slice(0, 16), Phase.MIDDLE: slice(16, 36), Phase.END: slice(36, None)}
