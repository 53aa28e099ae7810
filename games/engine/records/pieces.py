"""Cuts text into pieces: moves, numbers, words, tags, links and the like. It judges none."""

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from itertools import islice
from typing import NamedTuple

from games.engine.phrases import Phrase
from games.engine.records.characters import in_ascii
from games.engine.records.links import LINK, game_in
from games.engine.records.notations import DASH
from games.engine.records.positions import POSITION
from games.engine.records.record import RecordError
from games.engine.records.results import RESULT
from games.engine.records.tags import LONGEST_TAG
from games.engine.records.times import time_after

#: A message quotes no more moves than these.
MOVES_QUOTED = 6


class Kind(StrEnum):
    NEWLINE = auto()
    LINK = auto()
    POSITION = auto()
    TAG = auto()
    RESULT = auto()
    BRACKETED_RESULT = auto()
    DOUBTFUL_RESULT = auto()  # in a sentence
    TITLES_RESULT = auto()  # the next game's, if one follows
    STAR = auto()  # with more after it: a result if it follows a move, and else a bullet
    REMARK = auto()  # in brackets; its text is what looks like moves in it
    STAMP = auto()  # a chat's time, or its <speaker>
    NUMBER = auto()
    SIDE = auto()  # the X or O before a move
    MOVE = auto()
    LETTERS = auto()  # a move such as "he", or a word
    SLIP = auto()  # of the pen, or a notation that is not read
    WORD = auto()
    COLON = auto()
    PAUSE = auto()


class Piece(NamedTuple):
    kind: Kind
    text: str
    line: int
    at: int = 0
    detail: str = ""  # a tag's name, or the position that a remark holds
    seconds: float | None = None  # how long a move took


_CLOSERS = dict(zip("([{［【〔〈⟨", ")]}］】〕〉⟩", strict=True))
_BRACKETS = {a: re.compile(f"[{re.escape(a + b)}]") for a, b in _CLOSERS.items()}

_QUOTE = "[\"'“”„‘’«»]"
_LATIN = r"0-9a-z\xc0-\xd6\xd8-\xf6\xf8-\u024f"
_END = rf"(?![{_LATIN}])"
_PLAIN_MOVE = rf"(?: [a-i][1-9a-i] | \d{DASH}[1-9] ) {_END}"
_MOVE = rf"""
      (?: [a-i][1-9] | \d{DASH}[1-9] ) {_END}
    | \d [\ ,;|"]++ \d (?! [^\W_] | {DASH}\d | [.)]\ ?{_PLAIN_MOVE} )
    | [a-i][1-9] (?= [a-i][1-9] ) | [xo]\d++ (?= [xo]\d | {_END} )
"""
# List marks, smileys, scores, and CodinGame's "no move yet".
_NOTHING = r"""
      [:;=]['’]?-?[()dp](?!\w) | (?: [:;=]\ ?[(\[] | \(\( ) \(*+ (?=\ *+(?:\n|\Z)) | <3(?!\w)
    | \$\d+ | &[a-z]{2,6}; | -1[\ ,;]-1 | [+−]\d{1,3}[.,]\d+
    | (?<!\S) (?: [a-z] | [ivx]{2,5} ) [.)] (?= \ ++ [a-i]?\d )
    | [\u2460-\u24ff\u2776-\u2793]
"""
_NUMBER = rf"""
    \d{{1,3}} (?: \.0 (?=[\ ,;]++[a-ixo"]) | \.\ ?(?:\.\.++|…) | \.++ | […):]
      | (?= [\s,;|"'*\ufe0f\u20e3–—-]++ (?: [xo] [\s,;|":]++ )? {_PLAIN_MOVE} ) )
"""
_SLIP = rf"""
      (?: [^\W\d_\u2e80-\ud7ff]-?\d\d?[a-z]? | [a-z]{{2}}\d | \d[a-z]
        | [a-i]\ [1-9] (?! [.)] | [-\ ]\d ) | \d\d?\ ?{DASH}\ ?\d\d? | \d{{1,3}}
        | \d\d? (?:[xo]\d\d?)++ | (?-i:[a-i][A-Z]) ) (?! [{_LATIN}:] )
    | </\w+>
"""

# Each repeat is bounded, or keeps what it takes, so time is linear and nothing is held to go back.
# What matches nothing here, such as a bullet, a quotation mark or an emoji, is passed over.
_PIECE = re.compile(
    rf"""
      (?P<newline> \n++ )
    | \ ++
    | [<(\[]? (?P<link> {LINK} )
    | (?P<position> {POSITION} )
    | (?P<tag> \[ \s{{0,9}} (?P<name>[a-z]\w{{0,39}}) [\s,;:=]{{0,9}} (?:
          "" (?P<doubled> [^"\n\]]{{1,{LONGEST_TAG}}} ) ""
        | " (?P<plain> (?:[^"\\\n]|\\.){{0,{LONGEST_TAG}}} ) "
        | {_QUOTE} (?P<loose> [^\n]{{0,{LONGEST_TAG}}}? ) {_QUOTE} ) \s{{0,9}} \] )
    | (?P<variant> variant: \ (?: standard | most.boards ) )
    | (?P<bad_tag> \[ (?:
          \w{{1,40}} \ ["“] (?! [^"”\n]{{0,{LONGEST_TAG}}}+ ["”] \ [a-z] )
        | (?<![^\n]\[) (?: variant | notation | result | fen ) \b ) )
    | {_NOTHING}
    | (?P<couple> [(\[] \ ? \d [,;\ ]{{1,3}} \d \ ? [)\]] )
    | (?P<opener> [{re.escape("".join(_CLOSERS))}] )
    | (?P<angled> < (?![/\s=-]) [^<>\n]{{1,500}}+ > | /\* [^*]{{0,500}}+ \*/ )
    | (?P<date> \d{{1,4}} [-./] \d\d? [-./] \d{{2,4}} (?![-.:]?\d) )
    | (?P<stamp> \d\d? [:.h] \d\d (?:[:.]\d\d)? (?!\d) (?:\ ?[ap]\.?\ ?m\b)? )
    | (?P<star> (?<!\S) \* (?= \ ++ \S ) )
    | (?P<result> {RESULT} )
    | (?P<move> {_MOVE} )
    | (?P<number> {_NUMBER} )
    | (?P<side> [xo] (?: \ ?: )? (?= [\ ,;|"=]*+ (?<!\w) (?: {_MOVE} | {_PLAIN_MOVE} ) ) )
    | (?P<slip> {_SLIP} )
    | (?P<letters> [a-i]{{2}} (?! [{_LATIN}:'’] ) )
    | (?P<word> [{_LATIN}]++ (?: ['’][a-z]++ | _\d++ )? | [^\W_{_LATIN}]++ )
    | (?P<colon> : | (?<=\w)> )
    | (?P<pause> [.,;!?] | // | [–—←] | <- | (?<!\S) [-\#%]{{1,2}} (?!\S) )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_KINDS = {kind.value: kind for kind in Kind} | {"date": Kind.WORD, "couple": Kind.SLIP}
_PIECES_OF_A_REMARK = 200


def pieces_of(written: str, *, brackets_hold_remarks: bool) -> Iterator[Piece]:
    """Lines must end in `\\n`. Raises RecordError for a broken tag or an unclosed bracket."""
    text, at, line = in_ascii(written), 0, 1
    while match := _PIECE.search(text, at):
        (start, at), group = match.span(), match.lastgroup
        if not group:
            continue
        if group == "move":
            seconds, at = time_after(text, at)
            yield Piece(Kind.MOVE, match[0], line, start, "", seconds)
        elif brackets_hold_remarks and group in ("opener", "angled", "couple"):
            at = _end_of_brackets(text, start, line) if group == "opener" else at
            yield from _remark(text[start:at], line)
        elif group in ("opener", "angled"):
            at = start + 1
        elif group == "tag":
            value = max(match.span(name) for name in ("doubled", "plain", "loose"))
            yield Piece(Kind.TAG, written[slice(*value)], line, start, match["name"])
        elif group == "variant":
            yield Piece(Kind.TAG, match[0].partition(":")[2], line, start, "Variant")
        elif group == "bad_tag":
            message = Phrase(
                "What opens with [ on line %(line)d is not a tag like %(example)s, "
                "of at most %(longest)d characters."
            )
            raise RecordError(Phrase(message, line=line, example='[X "Name"]', longest=LONGEST_TAG))
        else:
            yield Piece(_KINDS[group], match[group], line, start)
        line += text.count("\n", start, at)


def _end_of_brackets(text: str, start: int, line: int) -> int:
    opener, depth = text[start], 0
    for bracket in _BRACKETS[opener].finditer(text, start):
        # As in PGN, braces do not nest.
        depth = 0 if bracket[0] == "}" else depth + (1 if bracket[0] == opener else -1)
        if not depth:
            return bracket.end()
    message = Phrase("The remark that opens on line %(line)d is never closed with %(bracket)s")
    raise RecordError(Phrase(message, line=line, bracket=_CLOSERS[opener]))


def _remark(bracketed: str, line: int) -> Iterator[Piece]:
    inside = bracketed[1:-1].strip().rstrip(".!")
    moves: list[str] = []
    position, is_stamp = "", bracketed[0] == "<"
    for match in islice(_PIECE.finditer(inside), _PIECES_OF_A_REMARK):
        if match["result"] == inside:
            yield Piece(Kind.BRACKETED_RESULT, inside, line)
        position, is_stamp = position or match["position"] or "", is_stamp or bool(match["stamp"])
        if match.lastgroup in ("move", "couple") or (match["letters"] and " " in inside[:3]):
            moves.append(match[0])
        elif match["link"] and (linked := game_in(match["link"])):
            moves += linked.moves
    if is_stamp:
        yield Piece(Kind.STAMP, "", line)
    yield Piece(Kind.REMARK, " ".join(moves), line, detail=position)
