import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from games.engine.errors import RulesError
from games.engine.fen import format_fen
from games.engine.move import Move
from games.engine.position import Mark, Position, Reason
from games.engine.records.times import format_time

OUR_NOTATION = "board-cell"
RESULT_TEXTS = {"x": "1-0", "o": "0-1", "draw": "1/2-1/2", None: "*"}
#: Up to 80 characters, which do not part a move from its time.
_LINE = re.compile(r"\S.{0,79}(?= [^{]|$)")


class RecordError(RulesError):
    """A text that cannot be imported. The message names the game, the move and the reason."""


@dataclass(frozen=True)
class Record:
    """One game. `tags` holds only what the other fields do not, such as the players' names."""

    start: Position
    moves: tuple[Move, ...]
    result: str | None = None  # x, o or draw
    tags: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = field(default=(), compare=False)  # what the reader had to decide
    reason: Reason | None = field(default=None, compare=False)  # if it saw an end on the board
    #: How long each move took, or None. Empty if no move was timed.
    seconds: tuple[float | None, ...] = field(default=(), compare=False)

    @property
    def start_fen(self) -> str:
        """The first position, or empty for a game that begins as usual."""
        return "" if self.start == Position(self.start.variant) else format_fen(self.start)

    @property
    def result_text(self) -> str:
        return RESULT_TEXTS[self.result]


def format_record(record: Record) -> str:
    result = record.result_text
    tags = {name: record.tags[name] for name in ("X", "O", "Date") if name in record.tags}
    tags |= {"Variant": record.start.variant, "Notation": OUR_NOTATION, "Result": result}
    tags |= {"FEN": record.start_fen} if record.start_fen else {}
    tags |= record.tags
    header = "".join(f'[{name} "{_escape(value)}"]\n' for name, value in tags.items())
    moves = [
        move if seconds is None else f"{move} {format_time(seconds)}"
        for move, seconds in zip_longest(record.moves, record.seconds)
    ]
    movetext = f"{format_movetext(record.start, moves)} {result}".lstrip()
    lines = "\n".join(_LINE.findall(movetext))
    return f"{header}\n{lines}\n"


def format_movetext(start: Position, moves: Sequence[Move | str]) -> str:
    """Numbered moves on one line: `1. e5 e1 2. a9`."""
    o_begins = start.turn is Mark.O
    numbered = " ".join(
        str(move) if slot % 2 else f"{slot // 2 + 1}. {move}"
        for slot, move in enumerate(moves, start=o_begins)
    )
    return f"1... {numbered}" if o_begins and moves else numbered


def _escape(value: str) -> str:
    return " ".join(value.split()).replace("\\", "\\\\").replace('"', '\\"')
