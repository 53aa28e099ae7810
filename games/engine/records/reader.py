"""Turns a file or a paste into records."""

import re
from collections.abc import Iterator

import chardet

from games.engine.phrases import Phrase, counted_phrase
from games.engine.position import Position
from games.engine.records import ambiguity, notations
from games.engine.records.raw import LeftOut, RawGame, quote
from games.engine.records.record import RESULT_TEXTS, Record, RecordError
from games.engine.records.replay import Reading, best_reading
from games.engine.records.results import MOVER_RESIGNS, result_of
from games.engine.records.scanner import scan
from games.engine.records.tags import descriptive_tags

MAX_BYTES = 1024 * 1024
MAX_GAMES = 1000

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
_TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]{0,20}m")
_LINE_ENDS = dict.fromkeys(map(ord, "\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"), "\n")
_END_OF_FILE_MARKS = dict.fromkeys(map(ord, "\0\x1a"))


def read_records(
    source: bytes | str, *, max_bytes: int = MAX_BYTES, max_games: int = MAX_GAMES
) -> list[Record]:
    """Every game in a file or a paste, in any known format. Raises only RecordError."""
    size = len(source if isinstance(source, bytes) else source.encode(errors="replace"))
    if size > max_bytes:
        raise RecordError(too_large(max_bytes))
    if isinstance(source, bytes):
        found = chardet.detect(source, max_bytes=max_bytes, include_encodings=_ENCODINGS)
        source = source.decode(found["encoding"] or "utf-8", "replace")
    text = _TERMINAL_COLOURS.sub("", source).translate(_END_OF_FILE_MARKS)
    records = []
    for record in _records_in(text.replace("\r\n", "\n").translate(_LINE_ENDS)):
        records.append(record)
        if len(records) > max_games:
            raise RecordError(
                counted_phrase(
                    "That is too many games: the limit is %(count)s. Split them up.",
                    "That is too many games: the limit is %(count)s. Split them up.",
                    max_games,
                )
            )
    return records


def too_large(max_bytes: int) -> Phrase:
    return counted_phrase(
        "That is too large: the limit is %(count)s byte. Split it up.",
        "That is too large: the limit is %(count)s bytes. Split it up.",
        max_bytes,
    )


def _records_in(text: str) -> Iterator[Record]:
    previous: Reading | None = None
    for game in scan(text):
        ambiguity.require_numbers_in_order(game)
        if previous:
            ambiguity.require_apart(game, previous)
        reading = best_reading(game)
        ambiguity.require_nothing_missed(game, reading)
        if not (previous and _only_shows_the_end(game, reading, previous)):
            yield _record_of(game, reading)
        previous = reading


def _only_shows_the_end(game: RawGame, reading: Reading, previous: Reading) -> bool:
    """A game's last position, written below it, is no second game."""
    shown, end = reading.positions[0], previous.positions[-1]
    is_bare = list(game.tags) == ["FEN"] and not (game.tokens or game.left_out.quoted)
    return is_bare and bool(previous.moves) and (shown.x, shown.o) == (end.x, end.o)


def _record_of(game: RawGame, reading: Reading) -> Record:
    notation, positions, moves, _ = reading
    notes: list[str] = []
    if moves and notation is notations.GRID and "Notation" not in game.tags:
        notes.append(
            Phrase("Read as grid moves (column, then rank): it is not legal as board and cell.")
        )
    elif moves and "Notation" not in game.tags:
        notes.append(Phrase("Read as %(name)s notation.", name=notation.name))

    played = next((ply for ply, one in enumerate(positions) if one.outcome), len(moves))
    result, outcome = _stated_result(game, positions[-1]), positions[played].outcome
    if played < len(moves):
        notes.append(
            Phrase(
                "Drawn after move %(played)d, when neither side could still make a line. "
                "The record goes on to move %(last)d; the rest is left out.",
                played=played,
                last=len(moves),
            )
        )
    elif outcome and result and result != outcome.result:
        notes.append(
            Phrase(
                "The record says %(stated)s, but the result on the board, %(real)s, stands.",
                stated=RESULT_TEXTS[result],
                real=RESULT_TEXTS[outcome.result],
            )
        )
    tags = descriptive_tags(game.tags)
    if game.termination and not outcome:
        tags.setdefault("Termination", game.termination)
    return Record(
        start=positions[0],
        moves=tuple(moves[:played]),
        result=outcome.result if outcome else result,
        tags=tags,
        notes=(*notes, *game.notes, *_notes_on(game.left_out)),
        reason=outcome.reason if outcome else None,
    )


def _notes_on(left_out: LeftOut) -> list[str]:
    if not left_out.quoted:
        return []
    moves, first, last = quote(left_out.quoted), left_out.first_line, left_out.last_line
    if first == last:
        return [
            Phrase("Left out as a remark, on line %(line)d: %(moves)s.", line=first, moves=moves)
        ]
    return [
        Phrase(
            "Left out as remarks, on lines %(first)d to %(last)d: %(moves)s.",
            first=first,
            last=last,
            moves=moves,
        )
    ]


def _stated_result(game: RawGame, end: Position) -> str | None:
    in_tag, at_end = (
        end.turn.other.value if result == MOVER_RESIGNS else result
        for result in map(result_of, (game.tags.get("Result", ""), game.result))
    )
    if in_tag and at_end and in_tag != at_end:
        raise game.error(
            Phrase(
                "its tag says %(in_tag)s, but its moves end %(at_end)s",
                in_tag=RESULT_TEXTS[in_tag],
                at_end=game.result,
            )
        )
    return in_tag or at_end
