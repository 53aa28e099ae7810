"""Games as text: our own record, and those of other tools.

>>> (record,) = read_records("1. 5-5 5-1 2. 1-9")
>>> print(*record.moves)
e5 e1 a9
>>> read_records(format_record(record))[0].moves == record.moves
True

A text is cut into `pieces`, which `runs` gathers into runs of moves. Moves that stand by themselves
were played. Those among words may have been, so `readings` tries both ways, playing each `draft` by
the rules. A sole survivor is taken, and otherwise the caller must choose.
"""

from games.engine.records.positions import AmbiguousPositionError, read_position
from games.engine.records.reader import MAX_BYTES, AmbiguousRecordError, read_records
from games.engine.records.record import Record, RecordError, format_movetext, format_record
from games.engine.records.tags import bot_tags, descriptive_tags, played_by_bot

__all__ = [
    "MAX_BYTES",
    "AmbiguousPositionError",
    "AmbiguousRecordError",
    "Record",
    "RecordError",
    "bot_tags",
    "descriptive_tags",
    "format_movetext",
    "format_record",
    "played_by_bot",
    "read_position",
    "read_records",
]
