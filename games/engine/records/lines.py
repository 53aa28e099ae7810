"""Gathers pieces into lines, and finds the runs of moves among each line's words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from games.engine.phrases import Phrase
from games.engine.records.links import game_in
from games.engine.records.notations import DASH
from games.engine.records.pieces import Kind, Piece
from games.engine.records.raw import Lead, Number, Run, Token
from games.engine.records.record import RecordError
from games.engine.records.results import MOVER_RESIGNS, result_of
from games.engine.records.words import LINKING, is_subject, may_be_a_word

#: A line is held in memory whole, so its pieces are limited.
LONGEST_LINE = 20_000
LONGEST_TOKEN = 20

#: These are handed on by themselves, and what follows one counts as a new line.
_LANDMARKS = {Kind.TAG, Kind.LINK, Kind.POSITION, Kind.RESULT, Kind.BRACKETED_RESULT, Kind.STAR}
_TOKENS = {Kind.MOVE, Kind.NEAR_MOVE}
_IN_A_RUN = {Kind.MOVE, Kind.NUMBER, Kind.SIDE, Kind.PAUSE}
_WORDS = {Kind.WORD, Kind.HEADING}


@dataclass(slots=True)
class Line:
    number: int
    follows_blank: bool
    runs: list[Run] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    has_heading: bool = False  # before any move
    is_chat: bool = False  # it has a speaker or a time
    ends_in_colon: bool = False


def lines_of(pieces: Iterable[Piece]) -> Iterator[Line | Piece]:
    """Lines, and between them the landmarks and the remarks that hold moves."""
    held: list[Piece] = []
    follows_blank, is_blank = False, True
    for piece in _without_results_in_passing(pieces):
        if piece.kind is Kind.NEWLINE:
            # A wrapped line may end in the number of the next line's move.
            carried = [held.pop()] if _ends_in_a_number(held) else []
            if held:
                yield _line(held, follows_blank)
            held, follows_blank, is_blank = carried, is_blank or len(piece.text) > 1, True
            continue
        is_blank = False
        if piece.kind is Kind.REMARK:
            follows_move = any(before.kind is Kind.MOVE for before in held[-3:])
            if piece.text or piece.position:
                yield piece._replace(position="") if follows_move else piece
            if not held:  # as in `[12:01]` and `<Otter>`
                held.append(piece._replace(kind=Kind.STAMP))
        elif piece.kind in _LANDMARKS and _stands_as_landmark(piece, held):
            if held:
                yield _line(held, follows_blank)
            held, follows_blank = [], False
            yield piece
        elif piece.text != "*":
            held.append(piece._replace(kind=Kind.WORD) if piece.kind in _LANDMARKS else piece)
        if len(held) > LONGEST_LINE:
            raise RecordError(Phrase("Line %(line)d is too long. Split it up.", line=piece.line))
    if held:
        yield _line(held, follows_blank)


def _without_results_in_passing(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """The pieces, less a result that is only a remark, as in "e5 (X wins) e1"."""
    result = None
    for piece in pieces:
        if result and piece.kind is not Kind.MOVE:
            yield result
        result = piece if piece.kind is Kind.BRACKETED_RESULT else None
        if not result:
            yield piece
    if result:
        yield result


def _ends_in_a_number(held: list[Piece]) -> bool:
    kinds = [piece.kind for piece in held[-2:]]
    return kinds[-1:] == [Kind.NUMBER] and kinds[0] not in _WORDS


def _stands_as_landmark(piece: Piece, held: list[Piece]) -> bool:
    """A link with no game in it is a word, and so is a result inside a clause."""
    if piece.kind is Kind.LINK:
        return bool(game_in(piece.text))
    if piece.kind is Kind.STAR:
        return any(before.kind is Kind.MOVE for before in held[-3:])
    if piece.kind is not Kind.RESULT or not held:
        return True
    before = held[-1]
    if result_of(piece.text) == MOVER_RESIGNS:
        return before.kind in (Kind.MOVE, Kind.NUMBER, Kind.PAUSE)
    if before.text.lower() == "if" and piece.text[0].isalpha():  # which is a move too
        return False
    return before.kind is not Kind.WORD or before.text.lower() in LINKING


def _line(pieces: list[Piece], follows_blank: bool) -> Line:
    line = Line(pieces[0].line, follows_blank, ends_in_colon=pieces[-1].kind is Kind.COLON)
    if any(piece.kind in _TOKENS or piece.kind is Kind.NUMBER for piece in pieces):
        pieces = _with_slips_found(list(_with_everyday_words_found(pieces)))
    finder = _RunFinder(line)
    for piece in pieces:
        finder.take(piece)
    if line.runs:
        parts = zip(line.runs, finder.pauses, strict=True)
        line.runs = [part for run, pauses in parts for part in _cut_at_clauses(run, pauses)]
    return line


def _with_everyday_words_found(pieces: list[Piece]) -> Iterator[Piece]:
    """The likes of "he" are moves only beside others in letters, or where moves would begin."""
    before = Kind.COLON
    for _, group in groupby(pieces, key=lambda piece: piece.kind in _IN_A_RUN):
        stretch = list(group)
        sure = [p.text for p in stretch if p.kind is Kind.MOVE and not may_be_a_word(p.text)]
        opens = before in (Kind.COLON, Kind.STAMP) or any(p.kind is Kind.NUMBER for p in stretch)
        in_letters = any(map(str.isalpha, sure)) if sure else opens
        for piece in stretch:
            is_word = piece.kind is Kind.MOVE and may_be_a_word(piece.text) and not in_letters
            yield piece._replace(kind=Kind.WORD) if is_word else piece
        before = stretch[-1].kind


def _with_slips_found(pieces: list[Piece]) -> list[Piece]:
    """The likes of "12" and "eS" are misspelt moves in one company, and words in another."""
    words = [piece.text for piece in pieces if piece.kind in _WORDS]
    is_prose = any(len(word) > 2 or not word.isascii() for word in words)

    def kind_of(before: Piece, piece: Piece, after: Piece) -> Kind:
        if may_be_a_word(piece.text):
            return Kind.WORD if after.kind is Kind.COLON else piece.kind
        if piece.kind is Kind.NEAR_MOVE and words and Kind.MOVE not in (before.kind, after.kind):
            opens_a_move = before.kind in (Kind.NEWLINE, Kind.NUMBER) and piece.text[0].isalpha()
            return Kind.NEAR_MOVE if opens_a_move else Kind.WORD
        if piece.kind is Kind.WORD and not is_prose and after.kind is not Kind.COLON:
            is_slip = before.kind is Kind.NUMBER or piece.text[0].lower() in "abcdefghi"
            return Kind.NEAR_MOVE if is_slip else Kind.WORD
        return piece.kind

    edge = Piece(Kind.NEWLINE, "", 0)
    solid = [edge, *(piece for piece in pieces if piece.kind is not Kind.PAUSE), edge]
    kinds = map(kind_of, solid, solid[1:], solid[2:])
    return [p if p.kind is Kind.PAUSE else Piece(next(kinds), p.text, p.line) for p in pieces]


class _RunFinder:
    """Fills in a line from its pieces, taken in order."""

    def __init__(self, line: Line) -> None:
        self.line = line
        #: For each run, the punctuation before each of its tokens.
        self.pauses: list[list[str]] = []
        self._run: Run | None = None
        self._lead = Lead.NOTHING
        self._words: list[str] = []  # since the last run
        self._number: Number | None = None
        self._side = self._pause = ""

    def take(self, piece: Piece) -> None:
        match piece.kind:
            case Kind.MOVE | Kind.NEAR_MOVE:
                self._take_token(piece)
            case Kind.NUMBER if self._lead is Lead.WORDS and not self._run and _ends_label(piece):
                self.take(piece._replace(kind=Kind.COLON))
            case Kind.NUMBER:
                digits = re.sub(r"\D", "", piece.text)
                self._number = Number(int(digits), piece.text.endswith(("..", "…")))
            case Kind.SIDE if self._run or self._lead is not Lead.WORDS:
                self._side = piece.text
            case Kind.WORD | Kind.HEADING | Kind.SIDE:
                self._take_word(piece)
            case Kind.COLON if self._side:
                self._side = self._side.upper()
            case Kind.COLON if self._lead is Lead.WORDS:
                self._run, self._lead, self._number = None, Lead.LABEL, None
                self.line.is_chat = True
            case Kind.STAMP:
                self.line.is_chat |= not self.line.runs
            case _:
                self._pause = piece.text

    def _take_word(self, piece: Piece) -> None:
        if self._run:
            self._run.is_set_off = bool(self._pause)
        self._words.append(piece.text)
        self.line.words.append(piece.text)
        is_heading = piece.kind is Kind.HEADING and not self.line.runs
        self.line.has_heading |= is_heading
        is_label = is_heading or piece.text.lower() == "moves"
        self._run, self._lead = None, Lead.LABEL if is_label else Lead.WORDS
        self._number, self._side = None, ""

    def _take_token(self, piece: Piece) -> None:
        # In "better was e2 2. a9", the number ends the sentence.
        if self._run and self._number and self._run.lead is Lead.WORDS and not self._run.number:
            self._run = None
        if not self._run:
            # A run's words after it are the next one's words before it.
            self._run = Run([], self._lead, self._words, words_after=[])
            self._words = self._run.words_after
            self.line.runs.append(self._run)
            self.pauses.append([])
        text = piece.text[:LONGEST_TOKEN]
        if piece.kind is Kind.MOVE and len(text) > 2 and text[0].isdigit():
            text = (
                re.sub(DASH, "-", text) if re.search(DASH, text) else f"{text[0]} {piece.text[-1]}"
            )
        side = self._side.lower() if self._side.isupper() else ""  # a small o is a bullet
        self._run.tokens.append(Token(text, piece.line, self._number, side))
        self.pauses[-1].append(self._pause)
        self._number, self._side, self._pause = None, "", ""


def _ends_label(number: Piece) -> bool:
    """Whether this is the end of a label, as in "Level 3:"."""
    return number.text[0].isdigit() and number.text.endswith(":")


def _cut_at_clauses(run: Run, pauses: list[str]) -> list[Run]:
    """Split a run at a clause. In "e5 e1. a9 would be next", a9 belongs with the words."""
    tokens, in_sentence = run.tokens, run.lead is Lead.WORDS
    runs_on = bool(run.words_after) and not run.is_set_off
    if len(tokens) == 1 or not (in_sentence or runs_on):
        return [run]
    # A mark that recurs only separates the moves, and ! and ? mostly praise or blame one.
    marks = {mark for mark, count in Counter(pauses[1:]).items() if mark and count == 1}
    marks -= set() if is_subject(run) else {"!", "?"}
    cuts = {index for index, mark in enumerate(pauses) if mark in marks}
    if in_sentence and may_be_a_word(tokens[0].text) and not run.number:
        cuts.add(1)
    if runs_on and may_be_a_word(tokens[-1].text) and not tokens[-1].number:
        cuts.add(len(tokens) - 1)
    edges = sorted({0, *cuts, len(tokens)})
    parts = [Run(tokens[start:end], Lead.WORDS) for start, end in pairwise(edges)]
    parts[0].lead, parts[0].words_before = run.lead, run.words_before
    parts[-1].words_after, parts[-1].is_set_off = run.words_after, run.is_set_off
    return parts
