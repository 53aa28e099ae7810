"""The opening book: a score for every move of the positions that games mostly begin with.

>>> from games.engine import Position
>>> len(look_up(Position().play("e5")).moves)
8
"""

from games.ai.book.entries import look_up

__all__ = ["look_up"]
