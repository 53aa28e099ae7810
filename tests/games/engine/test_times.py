"""Moves' times in a record."""

import random

import pytest

from games.engine import Position, Variant
from games.engine.records import Record, format_record, read_records
from tests.vectors import random_game


def timed_record(seed):
    rng, moves = random.Random(seed), tuple(random_game(seed, Variant.STANDARD))
    seconds = [rng.choice([None, 0, 1, 5.5, rng.randrange(10**7) / 10]) for _ in moves]
    return Record(Position(), moves, Position().play(*moves).outcome.result, seconds=(*seconds,))


def test_a_time_follows_its_move_on_the_same_line():
    (record,) = read_records("1. e5 {12s} e1 2. a9 {0.4s}")
    assert format_record(record).endswith("\n\n1. e5 {12.0s} e1 2. a9 {0.4s} *\n")
    lines = format_record(timed_record(1)).splitlines()
    assert all(len(line) <= 80 and not line.startswith("{") for line in lines)


def test_times_come_back_with_nothing_to_remark_on():
    written = [timed_record(seed) for seed in range(30)]
    read = read_records("\n".join(map(format_record, written)))
    assert read == written
    assert [(one.seconds, one.notes) for one in read] == [(one.seconds, ()) for one in written]


@pytest.mark.parametrize(
    ("comment", "seconds"),
    [
        (" {3,5 s}", 3.5),
        ("!?{٣٫٥s}", 3.5),
        ("\r\n{ 3.5S }", 3.5),
        (" {1:05}", 65),
        ("{ 0:03,5 }", 3.5),
        (" {1:02:03}", 3723),
        (" {[%emt 1:02:03.5]}", 3723.5),
        (" {Bold. [%clk 0:04:57] [%emt 0:00:03]}", 3),
    ],
)
def test_other_ways_to_write_one(comment, seconds):
    (record,) = read_records(f"1. e5 e1{comment} 2. a9 i5")
    assert (len(record.moves), record.seconds) == (4, (None, seconds, None, None))


@pytest.mark.parametrize(
    "remark",
    [
        "{3.5}",
        "{-3s}",
        "{1:5}",
        "{1:75}",
        "{4:57 left}",
        "[18:30]",
        "{only 3s left}",
        "{[%clk 0:04:57]}",
        "(2. a1 {3s})",
        f"{{{'9' * 400}s}}",
    ],
)
def test_other_remarks_are_no_times(remark):
    (record,) = read_records(f"1. e5 e1 {remark} 2. a9 i5")
    assert (len(record.moves), record.seconds) == (4, ())
