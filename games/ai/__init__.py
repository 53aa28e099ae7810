"""The computer player.

>>> from games.ai import analyse, choose_move
>>> from games.engine import Position
>>> position = Position().play("e5")
>>> choose_move(position, level=3) in position.legal_moves
True
>>> analysis = analyse(position, expansions=1000)
>>> len(analysis.moves), analysis.expansions
(8, 1000)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from games.ai.analysis import Analysis, Proof, ScoredMove

if TYPE_CHECKING:
    from games.ai.levels import LEVELS, Level, choose_move, warm_up
    from games.ai.search import analyse
else:

    def __getattr__(name: str) -> object:
        """These load numba, which a match between other programs does without."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "search" if name == "analyse" else "levels"
        return getattr(import_module(f"{__name__}.{module}"), name)


__all__ = [
    "LEVELS",
    "Analysis",
    "Level",
    "Proof",
    "ScoredMove",
    "analyse",
    "choose_move",
    "warm_up",
]
