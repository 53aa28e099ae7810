"""Finds the runs of moves on each line, and how each stands. It never reads the words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from games.engine.move import BOARD_LETTERS
from games.engine.phrases import Phrase
from games.engine.records.characters import in_ascii
from games.engine.records.links import game_in
from games.engine.records.notations import DASH
from games.engine.records.pieces import Kind, Piece
from games.engine.records.record import RecordError

#: A line is held in memory whole, so its pieces are limited.
LONGEST_LINE = 20_000
LONGEST_TOKEN = 20
#: So many moves together are more than a remark is likely to hold.
LONG_RUN = 8
#: What players say to each other at the end, and a move too.
FAREWELL = "gg"

_RESULTS = {Kind.RESULT, Kind.BRACKETED_RESULT, Kind.STAR}
#: These are handed on by themselves, and what follows one counts as a new line.
_LANDMARKS = {Kind.TAG, Kind.LINK, Kind.POSITION, *_RESULTS}
_TOKENS = {Kind.MOVE, Kind.LETTERS, Kind.SLIP}
_LABEL = re.compile(r"^([^:>\n]{1,80}+)(?:[:>]|$)", re.MULTILINE)
_GREETING_OR_COUNT = re.compile(r"\d*[a-z]*", re.IGNORECASE)
_ANSWER_TO_GG = re.compile(r"[\W\d]{1,12}g[a-fhi]\b", re.IGNORECASE)
_PAIR = re.compile(r"\b[a-i]{2}\b(?![:'’])", re.IGNORECASE)
_OTHER_MOVE = re.compile(r"\b(?:[a-i][1-9]|\d[- ]\d)\b|\?\w+=|^.*/[xo.]{9}", re.I | re.M)


class Number(NamedTuple):
    value: int
    is_os: bool = False  # written `2...`, which marks O's move


class Token(NamedTuple):
    """What stands in the place of one move."""

    text: str
    line: int
    number: Number | None = None
    side: str = ""  # x or o, if the text says whose move it is
    pause: str = ""  # the punctuation before it
    seconds: float | None = None  # how long it took


class Gap(IntEnum):
    """What has come since the last move, by how surely it ends the game."""

    NOTHING = 0
    BREAK = auto()  # a blank line, a sentence, or a chat's next message
    WORDS = auto()  # a line of them, with no full stop
    TITLE = auto()  # words below a blank line, a few with a number, or names with a vs
    END = auto()  # a result


@dataclass(slots=True)
class Run:
    """Moves that stand together, with no word among them. It is played whole or not at all."""

    tokens: list[Token]
    gap: Gap = Gap.NOTHING
    is_sure: bool = True  # nothing beside it could make it a remark
    is_placed: bool = True  # it opens its line, or is in a chat's message
    is_set_off: bool = False  # it opens its line, and punctuation parts it from the words
    may_be_words: bool = False

    @property
    def number(self) -> Number | None:
        return self.tokens[0].number

    def __len__(self) -> int:
        return len(self.tokens)


class RunFinder:
    def __init__(self, text: str) -> None:
        self._text = text
        self._gap = Gap.NOTHING
        self._follows_blank = self._follows_speaker = self._last_was_bare = self._has_moves = False
        self._titles_hold_results = False  # as the first game's did

    def runs_in(self, pieces: Iterable[Piece]) -> Iterator[Run | Piece]:
        """Runs, and between them the landmarks and the remarks that hold moves."""
        held: list[Piece] = []
        is_blank = True
        for piece in pieces:
            if piece.kind is Kind.NEWLINE:
                # A wrapped line may end in the number of the next line's move.
                kinds = [one.kind for one in held[-2:]]
                wraps = kinds[-1:] == [Kind.NUMBER] and kinds[0] is not Kind.WORD
                wraps = wraps and (len(held) == 1 or not held[-1].text.isdigit())  # else a column
                yield from self._runs_on(held[: len(held) - wraps])
                held, self._follows_blank = held[-1:] * wraps, is_blank or len(piece.text) > 1
            elif piece.kind is Kind.REMARK:
                follows_move = any(one.kind is Kind.MOVE for one in held[-3:])
                yield piece._replace(detail="") if follows_move else piece
            elif piece.kind not in _LANDMARKS:
                held.append(piece)
            elif kind := self._landmark(piece, held):
                yield from self._runs_on(held)
                held = []
                if kind in (Kind.DOUBTFUL_RESULT, Kind.TITLES_RESULT):
                    self._gap = Gap.TITLE
                yield piece._replace(kind=kind)
            elif piece.text != "*":
                held.append(piece._replace(kind=Kind.WORD))
            is_blank = piece.kind is Kind.NEWLINE
            if len(held) > LONGEST_LINE:
                message = Phrase("Line %(line)d is too long. Split it up.", line=piece.line)
                raise RecordError(message)
        yield from self._runs_on(held)

    def _landmark(self, piece: Piece, held: list[Piece]) -> Kind | None:
        if piece.kind is Kind.LINK and not game_in(piece.text):
            return None
        self._has_moves |= piece.kind is Kind.LINK
        if piece.kind not in _RESULTS:
            return piece.kind
        kinds = [one.kind for one in held]
        if Kind.LETTERS in kinds and Kind.WORD not in kinds and self._is_in_letters:
            kinds = [Kind.MOVE if kind is Kind.LETTERS else kind for kind in kinds]
        if piece.kind is Kind.STAR:
            return Kind.RESULT if Kind.MOVE in kinds[-3:] else None
        if Kind.MOVE in kinds:
            in_words = piece.text[0].isalpha() and kinds[-1] in (Kind.WORD, Kind.LETTERS)
            return Kind.DOUBTFUL_RESULT if in_words and piece.kind is Kind.RESULT else piece.kind
        return self._result_apart(piece, held, Kind.WORD in kinds or Kind.LETTERS in kinds)

    def _result_apart(self, result: Piece, held: list[Piece], follows_words: bool) -> Kind:
        """On a line with no moves, a result may be of the game above, of that below, or talk."""
        if follows_words or self._gap:
            self._titles_hold_results |= not self._has_moves
            if self._titles_hold_results or (follows_words and _is_a_title(held)):
                return Kind.TITLES_RESULT
        in_words = follows_words and (len(held) > 2 or result.text[0].isalpha())
        if (in_words and held[-1].text not in ".!?:") or self._gap is Gap.TITLE:
            return Kind.DOUBTFUL_RESULT
        is_said = follows_words and not self._last_was_bare  # as "Jo: draw" is, and play goes on
        return Kind.BRACKETED_RESULT if is_said else result.kind

    def _runs_on(self, pieces: list[Piece]) -> Iterator[Run]:
        if not pieces:
            return
        label, body = _label_and_body(pieces)
        judged = self._sorted_out(body, is_labelled=bool(label) or self._follows_speaker)
        runs = list(_runs_among(judged))
        opens_with_moves = not label and bool(runs) and runs[0].is_placed
        repeats = 0 if opens_with_moves else self._repeats(pieces[0])
        is_stamped = any(piece.kind is Kind.STAMP for piece in label)
        is_chat = is_stamped or (repeats > 1 and (bool(label) or not runs))
        heading = label or ([] if runs else body)
        is_title = _is_a_title(heading, is_repeated=repeats > 1 and not label)
        if is_stamped:  # the words above it were a speaker's name
            gap = self._gap = Gap.BREAK
        elif opens_with_moves:
            gap = Gap.BREAK if self._follows_blank else Gap.NOTHING
        elif is_title:  # two moves after each of many numbers are one game's turns
            gap = Gap.BREAK if runs and len(runs[0]) <= 1 + (repeats > 2) else Gap.TITLE
        elif self._follows_blank and not is_chat:
            gap = Gap.TITLE
        else:
            gap = Gap.BREAK if is_chat or runs or pieces[-1].kind is Kind.PAUSE else Gap.WORDS
        self._gap = max(self._gap, gap)
        # "Jo: e2" is a move among its like, but "Better: e2" among bare lines is not.
        is_message = is_stamped or (is_chat and (is_title or not self._last_was_bare))
        for run in runs:
            if label:
                run.is_sure &= is_message and not (len(run) == 1 and pieces[-1].text == "?")
                run.is_set_off &= is_message
            is_said = is_message if label else self._follows_speaker
            yield self._in_its_place(run, is_labelled=bool(label), is_message=is_said)
        self._follows_blank, self._follows_speaker = False, is_chat and not runs

    def _in_its_place(self, run: Run, *, is_labelled: bool, is_message: bool) -> Run:
        opens, run.is_placed = run.is_placed, run.is_placed or is_message
        is_first = run.is_sure and len(run) == 1 and not (self._has_moves or run.number)
        if is_first and _GREETING_OR_COUNT.fullmatch(run.tokens[0].text):
            run.is_sure, run.is_set_off = False, True
        if len(run) >= LONG_RUN:
            is_aside = run.number or (is_labelled and self._last_was_bare) or not opens
            run.is_sure |= run.number == Number(1) or not is_aside
        if run.is_sure:
            self._last_was_bare = not is_labelled
        run.gap, self._gap = self._gap, Gap.NOTHING if run.is_sure else Gap.BREAK
        self._has_moves = True
        return run

    def _sorted_out(self, body: list[Piece], *, is_labelled: bool) -> list[Piece]:
        """The likes of "12", "eS" and "he" are moves in one company, and words in another."""
        solid = [piece for piece in body if piece.kind is not Kind.PAUSE]
        if all(piece.kind in (Kind.MOVE, Kind.NUMBER) for piece in solid):
            return body
        is_prose = any(p.kind is Kind.WORD and len(p.text.encode()) > 2 for p in solid)
        is_list = not is_prose and (not is_labelled or len(solid) > 2)

        def kind_of(before: Kind | None, piece: Piece, after: Kind | None) -> Kind:
            text, names_a_board = piece.text, piece.text[:1].lower() in BOARD_LETTERS
            if piece.kind is Kind.LETTERS and self._is_in_letters:
                is_last = not (after or before is Kind.NUMBER) and text.lower() == FAREWELL
                is_answered = is_last and _ANSWER_TO_GG.match(self._ascii, piece.at + len(text))
                return Kind.LETTERS if is_last and not is_answered else Kind.MOVE
            is_side = piece.kind is Kind.WORD and text in ("X", "O") and before is Kind.MOVE
            is_farewell = text.lower() == FAREWELL and Kind.LETTERS not in (before, after)
            if is_farewell or (is_side and not is_prose):
                return Kind.STAMP  # which is passed over
            if piece.kind is Kind.SLIP and text[0].isdigit() and text[-1] not in BOARD_LETTERS:
                is_beside = Kind.MOVE in (before, after) and after is not Kind.WORD
                if is_list and before is Kind.WORD and not is_beside:
                    return Kind.STAMP
                return Kind.SLIP if is_beside or is_list else Kind.WORD
            if piece.kind is Kind.SLIP:
                is_beside = before is Kind.NUMBER or Kind.MOVE in (before, after)
                return Kind.SLIP if is_beside or names_a_board or not is_prose else Kind.WORD
            if piece.kind not in (Kind.WORD, Kind.LETTERS):
                return piece.kind
            if before is Kind.NUMBER and not is_prose:
                return Kind.SLIP
            is_name = len(text) > 1 and text.istitle()
            return Kind.LETTERS if is_list and names_a_board and not is_name else Kind.WORD

        kinds = [None, *(piece.kind for piece in solid), None]
        found = map(kind_of, kinds, solid, kinds[2:])
        return [p if p.kind is Kind.PAUSE else p._replace(kind=next(found)) for p in body]

    @cached_property
    def _is_in_letters(self) -> bool:
        """Whether pairs of letters lead on to each other, as moves do, more than other moves."""
        text = self._ascii
        pairs = (match[0].lower() for match in _PAIR.finditer(text) if not match[0].istitle())
        links = sum(one[1] == following[0] for one, following in pairwise(pairs))
        return links >= sum(1 for _ in _OTHER_MOVE.finditer(text))

    def _repeats(self, first: Piece) -> int:
        """How many lines open as this piece's does, as a speaker's lines do."""
        start = self._ascii.rfind("\n", max(first.at - 80, 0), first.at) + 1
        label = _LABEL.match(self._ascii, start)
        return self._labels[_letters(label[1])] if label else 0

    @cached_property
    def _labels(self) -> Counter[str]:
        labels = islice(_LABEL.finditer(self._ascii), 2 * LONGEST_LINE)
        return Counter(_letters(label[1]) for label in labels)

    @cached_property
    def _ascii(self) -> str:
        return in_ascii(self._text)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def _is_a_title(pieces: list[Piece], *, is_repeated: bool = False) -> bool:
    texts = [piece.text.lower() for piece in pieces if piece.kind is not Kind.STAMP]
    is_numbered = (len(texts) <= 3 or is_repeated) and any(text[:1].isdigit() for text in texts)
    return is_numbered or "vs" in texts[1:4]


def _label_and_body(pieces: list[Piece]) -> tuple[list[Piece], list[Piece]]:
    """A label comes before any move, and ends as "Jo:", "12:01", "Game 2" and "Player X" do."""
    if sum(piece.kind is Kind.NUMBER and piece.text[-1] == ":" for piece in pieces) > 2:
        return [], pieces  # "Move 1: e5, Move 2: e1" and so on
    end, follows_word = 0, False
    for index, piece in enumerate(pieces, start=1):
        kind = piece.kind
        if kind is Kind.MOVE or (kind is Kind.LETTERS and not piece.text.istitle()):
            break
        is_count = kind is Kind.NUMBER and piece.text[-1] not in ".…)"
        if kind in (Kind.STAMP, Kind.COLON) or (follows_word and (is_count or kind is Kind.SIDE)):
            end = index
            if follows_word and kind is not Kind.STAMP:
                break
        follows_word = kind in (Kind.WORD, Kind.SLIP, Kind.LETTERS)
    return pieces[:end], pieces[end:]


def _runs_among(body: list[Piece]) -> Iterator[Run]:
    groups = [list(group) for _, group in groupby(body, key=lambda one: one.kind is Kind.WORD)]
    for index, group in enumerate(groups):
        found = [piece for piece in group if piece.kind in _TOKENS]
        if not found:
            continue
        tokens = list(_tokens_in(group))
        last_mark = group[-1].text if group[-1].kind is Kind.PAUSE else ""
        follows_words = index > 1 or groups[0][0].kind is Kind.WORD
        precedes_words = index < len(groups) - 1
        cuts = _cuts(tokens, follows_words, precedes_words and not last_mark)
        if found[-1].kind is Kind.LETTERS and found[-1].text.lower() == FAREWELL:
            cuts.add(len(tokens) - 1)
        for start, end in pairwise(sorted({0, *cuts, len(tokens)})):
            opens = not follows_words and (not start or tokens[start].number == Number(1))
            mark = tokens[end].pause if end < len(tokens) else last_mark
            is_marked = bool(mark) and (end - start > 1 or mark not in ".,!?")
            words = end - start < 3 and all(one.kind is Kind.LETTERS for one in found[start:end])
            yield Run(
                tokens[start:end],
                is_sure=opens and not (precedes_words or words),
                is_placed=opens,
                is_set_off=opens and is_marked and not words,
                may_be_words=words,
            )


def _cuts(tokens: list[Token], follows_words: bool, runs_into_words: bool) -> set[int]:
    """Where a count starts again, and where a clause ends, as in "e5 e1. a9 would be next"."""
    cuts = {i for i, token in enumerate(tokens) if i > 1 and token.number == Number(1)}
    if follows_words and not tokens[0].number:
        cuts.add(next((i for i, token in enumerate(tokens) if token.number), 0))
    if follows_words or runs_into_words:
        # A mark that recurs only separates the moves, and ! and ? mostly praise or blame one.
        counts = Counter(token.pause for token in tokens[1:])
        marks = {mark for mark, count in counts.items() if mark and count == 1}
        cuts |= {i for i, token in enumerate(tokens) if token.pause in marks - {"!", "?"}}
        cuts |= {len(tokens) - 1} if runs_into_words and tokens[-1].pause in marks else set()
    if runs_into_words:  # a turn has two moves, and one or two more begin the remark
        turns = [i for i, token in enumerate(tokens) if token.number][-1:]
        cuts |= {i + 2 for i in turns if len(tokens) - i in (3, 4)}
    return cuts


def _tokens_in(group: list[Piece]) -> Iterator[Token]:
    number, side, pause = None, "", ""
    for kind, text, line, *_, seconds in group:
        if kind is Kind.NUMBER:
            number = Number(
                int(text.removesuffix(".0").rstrip(". …):")), text.endswith(("..", "…"))
            )
        elif kind is Kind.SIDE:
            side = "" if text.islower() and ":" not in text else text[0].lower()  # o is a bullet
        elif kind in _TOKENS:
            if kind is Kind.MOVE and text[0].isdigit():
                text = f"{text[0]}{'-' if re.search(DASH, text) else ' '}{text[-1]}"
            yield Token(text[:LONGEST_TOKEN], line, number, side, pause, seconds)
            number, side, pause = None, "", ""
        elif kind is not Kind.STAMP:
            pause = text
