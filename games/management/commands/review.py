import json
import sys
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.ai.closed_pipe import exit_on_closed_pipe
from games.ai.review import GameReview, review_game, summarise
from games.engine import Mark, Position
from games.engine.records import (
    MAX_BYTES,
    AmbiguousRecordError,
    Record,
    RecordError,
    format_movetext,
    played_by_bot,
    read_records,
)
from games.study.reviews.explanations import sentence, with_sentences

RESULTS = {"x": "X won", "o": "O won", "draw": "draw", None: "unfinished"}
LINE_SHOWN = 8


class Command(BaseCommand):
    help = "Review the games in a file: their moves, result, accuracy and faults."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="games in any known format; - for stdin")
        parser.add_argument("--json", action="store_true", help="print a list of objects")
        parser.add_argument(
            "--reading",
            action="append",
            type=int,
            default=[],
            metavar="N",
            help="which reading of an unclear game is meant; once for each such game",
        )

    @exit_on_closed_pipe()
    def handle(self, *args: Any, **options: Any) -> None:
        records = _read(options["file"], options["reading"])
        reviews = ((one, summarise(list(review_game(one.start, one.moves)))) for one in records)
        if options["json"]:
            self.stdout.write(json.dumps([_as_object(*pair) for pair in reviews]))
            return
        encoding = sys.stdout.encoding or "utf-8"
        for number, (record, review) in enumerate(reviews, start=1):
            text = "\n".join(_as_lines(number, record, review))
            # A name in another script must not crash a terminal that cannot show it.
            self.stdout.write(text.encode(encoding, "replace").decode(encoding) + "\n\n")


def _read(name: str, choices: list[int]) -> list[Record]:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return read_records(file.read(MAX_BYTES + 1), choices=choices)
    except OSError as error:
        raise CommandError(f"{name} cannot be read: {error.strerror}.") from None
    except AmbiguousRecordError as error:
        raise CommandError("\n".join(_as_questions(error))) from None
    except RecordError as error:
        raise CommandError(error) from None


def _as_questions(error: AmbiguousRecordError) -> Iterator[str]:
    for question in error.questions:
        yield question.doubt
        for number, records in enumerate(question.readings, start=1):
            games = (
                f"{one.start_fen} {format_movetext(one.start, one.moves)} {one.result_text}".strip()
                for one in records
            )
            yield f"  --reading {number}: {' and '.join(games) or 'no game'}"
    yield "Mend the text, with any remark in brackets, or give one --reading for each, in order."


def _as_object(record: Record, review: GameReview) -> dict[str, object]:
    positions = accumulate(record.moves, Position.play, initial=record.start)
    return {
        "variant": record.start.variant,
        "start": record.start_fen or None,
        "moves": [str(move) for move in record.moves],
        "result": record.result,
        "tags": record.tags,
        "notes": record.notes,
        "review": with_sentences(review, positions, lambda _side, move: move),
    }


def _as_lines(number: int, record: Record, review: GameReview) -> Iterator[str]:
    labels = {side: " (bot)" if played_by_bot(record.tags, side) else "" for side in Mark}
    x, o = ((record.tags.get(side.name) or side.name) + labels[side] for side in Mark)
    yield f"Game {number}: {x} against {o} ({record.start.variant})"
    yield from record.notes
    if record.start_fen:
        yield f"From: {record.start_fen}"
    yield f"Moves: {format_movetext(record.start, record.moves) or 'none'}"
    yield f"Result: {RESULTS[record.result]}"
    accuracies = (f"{s.name} {'-' if a is None else f'{a}%'}" for s, a in review.accuracy.items())
    yield f"Accuracy: {', '.join(accuracies)}"
    if record.moves and review.turning_point is None:
        yield "No faults."
    for ply, move in enumerate(review.moves):
        if move.played.grade and move.played.explanation:
            turn = record.start.move_number(ply + 1)
            label = f"{turn}{'.' if move.side is Mark.X else '...'} {move.played.move}"
            turned = ", the turning point" if ply == review.turning_point else ""
            proof = f", a proven {move.best.proof}" if move.best.proof else ""
            before = record.start.play(*record.moves[:ply])
            why = sentence(before, move.played.explanation, move.played.move)
            yield f"{label} ({move.played.grade}{turned}): {why}"
            yield f"    Expected score: from {move.best.score:.0f} to {move.played.score:.0f}"
            yield f"    What follows: {' '.join(move.played.explanation.line)}"
            yield f"    Better was {move.best.move}{proof}: {' '.join(move.line[:LINE_SHOWN])}"
