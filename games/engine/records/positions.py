"""Other tools' ways of writing a position, each turned into ours."""

import re

from games.engine.move import MOVES
from games.engine.records.notations import column_of, row_of

#: Loose on purpose: a position with a slip in it must be refused, and not skipped as words.
POSITION = r"""
      (?: [xo] ; [xo.@\#]{1,12} ; )? [xo.]{7,12} (?: / [xo.]{1,12} ){3,12}
      (?: [^\w\n]{1,9} [xo] (?!\w) (?: [^\w\n-]{1,9} [\d-] (?!\w) )? )?
    | [xo1-9]{1,9} (?: / [xo1-9]{1,9} ){8} (?: [^\w\n]{1,9} [xo] [^\w\n]{1,9} \d )?
    | [0-3]{80,91} \d{0,20}
"""

_ULTIMATTT = re.compile(r"([xo]) ([xo.@#]{9}) (\S+)")
_UTTT_AI = re.compile(r"([012]{81})[0-3]{9}([12])(\d)[0-3]")
_UFEN = re.compile(r"((?:[xo1-9]+/){8}[xo1-9]+) ([xo]) (\d)")
_UTTT_AI_MARKS = str.maketrans("012", ".xo")


def is_position(text: str) -> bool:
    return bool(re.fullmatch(POSITION, text, re.VERBOSE | re.IGNORECASE))


def as_fen(text: str) -> str:
    """What is in no other tool's form comes back as it is, for `parse_fen` to judge."""
    text = " ".join(re.sub("[,;]", " ", text.lower()).split())
    if match := _ULTIMATTT.fullmatch(text):
        turn, boards, cells = match.groups()
        return f"{cells} {turn} {boards.find('@') + 1 or '-'}"
    if match := _UTTT_AI.fullmatch(text):
        cells, turn = (part.translate(_UTTT_AI_MARKS) for part in match.group(1, 2))
        return _fen(cells, turn, (int(match[3]) + 1) % 10)  # it counts from 0, and 9 is any
    if match := _UFEN.fullmatch(text):
        rows = re.sub(r"\d", lambda gap: "." * int(gap[0]), match[1]).split("/")
        if all(len(row) == 9 for row in rows):
            cells = "".join(rows[row_of(move)][column_of(move)] for move in MOVES)
            return _fen(cells, match[2], int(match[3]))
    return text


def _fen(cells: str, turn: str, board: int) -> str:
    """A position in our notation. `board` counts from 1, and 0 is any."""
    return (
        f"{'/'.join(cells[first : first + 9] for first in range(0, 81, 9))} {turn} {board or '-'}"
    )
