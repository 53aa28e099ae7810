"""Grows a book in rounds, each of which adds the positions that games are likeliest to reach."""

import math
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import cache, partial
from itertools import product

import numpy as np
from numpy.typing import NDArray

from games.ai.analysis import ScoredMove
from games.ai.book.entries import SEARCH, Book, book_move
from games.ai.search import analyse
from games.engine import Mark, Move, Position, Variant
from games.engine.symmetry import Symmetry, canonical, distinct_moves

ROUND = 40
#: For each such loss of expected score, a player is e times less likely to choose a move.
STRONG, ORDINARY = 0.01, 0.08
#: As X and as O. The mixed ones are most games against the computer.
PAIRINGS = list(product((STRONG, ORDINARY), repeat=2))


def grow(
    book: Book, variant: Variant, size: int, threads: Executor, search: int = SEARCH
) -> Iterator[int]:
    """Add positions until there are `size`. Yields how many each round added."""
    while len(book) < size:
        wanted = _likeliest_missing(book, variant)[: min(ROUND, size - len(book))]
        book.update(zip(wanted, threads.map(partial(_score, search=search), wanted), strict=True))
        _back_up(book)
        yield len(wanted)


def _score(position: Position, search: int) -> list[ScoredMove]:
    """A search neglects all but its favourite, so each move gets its own."""
    verdicts = (analyse(position.play(m), search).verdict_on(m) for m in distinct_moves(position))
    return [book_move(verdict.line, verdict.score) for verdict in verdicts]


def _back_up(book: Book) -> None:
    """A move that leads to a position of the book is worth what the best reply there leaves."""
    for position in sorted(book, key=lambda position: -position.ply):
        moves = book[position]
        for index, scored in enumerate(moves):
            after, symmetry = _after(position, scored.move)
            if after in book:
                reply = book[after][0]
                line = (scored.move, *map(symmetry.inverse.move, reply.line))
                moves[index] = book_move(line, 1 - reply.score)
        moves.sort(key=lambda scored: (-scored.score, scored.move))


def _likeliest_missing(book: Book, variant: Variant) -> list[Position]:
    reach: dict[Position, NDArray[np.float64]] = defaultdict(lambda: np.zeros(len(PAIRINGS)))
    reach[Position(variant)] += 1
    for position in sorted(book, key=lambda position: (position.ply, _order(position))):
        movers = [x if position.turn is Mark.X else o for x, o in PAIRINGS]
        images = distinct_moves(position)
        liking = np.array(
            [
                [len(images[scored.move]) * math.exp(scored.score / mover) for mover in movers]
                for scored in book[position]
            ]
        )
        for scored, chances in zip(book[position], liking / liking.sum(axis=0), strict=True):
            reach[_after(position, scored.move)[0]] += reach[position] * chances
    missing = (position for position in reach if position not in book)
    return sorted(missing, key=lambda position: (-reach[position].sum(), _order(position)))


def _order(position: Position) -> tuple[object, ...]:
    return position.x, position.o, position.forced_board is None, position.forced_board


@cache  # every round walks the whole tree
def _after(position: Position, move: Move) -> tuple[Position, Symmetry]:
    image, symmetries = canonical(position.play(move))
    return image, symmetries[0]
