"""A book's file, and finding a position in it.

A line holds a canonical position, a tab, and its distinct moves, the best first. `61.5:e5e1a5` is
the mover's score out of 100, then the move and the best play found after it.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from games.ai.analysis import Analysis, ScoredMove
from games.engine import Move, Position, Variant, format_fen, parse_fen
from games.engine.symmetry import canonical

#: Every move's own search, in expansions, before any score is backed up.
SEARCH = 30_000
LONGEST_LINE = 8

Book = dict[Position, list[ScoredMove]]


def shipped_path(variant: Variant) -> Path:
    return Path(__file__).parent / f"{variant}.txt"


def book_move(line: tuple[Move, ...], score: float) -> ScoredMove:
    """A move as a file keeps it, so that a resumed run goes on as an unbroken one would."""
    score = round(score, 3)
    return ScoredMove(line[:LONGEST_LINE], score, proof=None, visits=SEARCH, merit=score)


@lru_cache(maxsize=1024)  # most games begin alike
def look_up(position: Position) -> Analysis | None:
    """Every legal move of a position that is in the book, however it is turned or mirrored."""
    image, symmetries = canonical(position)
    entry = _shipped(position.variant).get(format_fen(image))
    if entry is None:
        return None
    moves: dict[Move, ScoredMove] = {}
    for stored in _parse_moves(entry):
        lines = (tuple(map(symmetry.inverse.move, stored.line)) for symmetry in symmetries)
        for line in sorted(lines):
            moves.setdefault(line[0], book_move(line, stored.score))
    return Analysis(tuple(moves.values()), expansions=0)


def read_book(path: Path, variant: Variant) -> Book:
    """Raises OSError or ValueError."""
    return {parse_fen(fen, variant): _parse_moves(entry) for fen, entry in _entries(path).items()}


def write_book(book: Mapping[Position, list[ScoredMove]], path: Path) -> None:
    """The file is whole at every moment, so a run may be stopped at any."""
    lines = sorted(
        (position.ply, f"{format_fen(position)}\t{' '.join(map(_format_move, moves))}\n")
        for position, moves in book.items()
    )
    draft = path.with_name(f"{path.name}.part")
    draft.write_text("".join(line for _, line in lines), newline="\n")
    draft.replace(path)


@cache
def _shipped(variant: Variant) -> dict[str, str]:
    return _entries(shipped_path(variant))


def _entries(path: Path) -> dict[str, str]:
    return dict(line.split("\t") for line in path.read_text().splitlines())


def _parse_moves(entry: str) -> list[ScoredMove]:
    return [
        book_move(
            tuple(Move.parse(line[at : at + 2]) for at in range(0, len(line), 2)),
            float(score) / 100,
        )
        for score, line in (move.split(":") for move in entry.split())
    ]


def _format_move(move: ScoredMove) -> str:
    return f"{100 * move.score:.1f}:{''.join(map(str, move.line))}"
