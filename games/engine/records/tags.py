"""Tags: their names in other tools, and their values as plain text."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from games.engine.position import Mark
from games.engine.records.positions import is_position

MAX_TAGS = 40
LONGEST_TAG = 255

#: These become a record's fields. The rest stay tags.
STRUCTURAL_TAGS = ("Variant", "Notation", "Result", "FEN")
#: Export may add any of these, so they do not count towards MAX_TAGS.
OWN_TAGS = (
    *STRUCTURAL_TAGS,
    *("X", "O", "Date", "UTCDate", "UTCTime", "Termination", "TimeControl"),
    *("CaveId", "CaveSide", "CaveGiven"),
)

_SPELLINGS = {name.lower(): name for name in OWN_TAGS} | {"position": "FEN", "ufen": "FEN"}
_PLAYERS = {
    "X": ("playerx", "xplayer", "white", "player1", "cross", "crosses"),
    "O": ("playero", "oplayer", "black", "player2", "nought", "noughts"),
}
_LATER_POSITION = re.compile("final|end|last|current", re.IGNORECASE)


def tag_name(written: str, value: str) -> str:
    """Our name for a tag. A position is the start, whatever else its tag is called."""
    if is_position(value) and not _LATER_POSITION.search(written):
        return _SPELLINGS.get(written.lower(), "FEN")
    return _SPELLINGS.get(written.lower(), written)


def bot_tags(sides: Iterable[Mark]) -> dict[str, str]:
    """The tags that say that bots played these sides."""
    return {f"{side.name}Type": "bot" for side in sides}


def played_by_bot(tags: Mapping[str, str], side: Mark) -> bool:
    return bot_tags([side]).items() <= tags.items()


def tag_value(written: str) -> str:
    text = re.sub(r'\\(["\\“”])', r"\1", written)
    visible = (" " if unicodedata.category(ch) in ("Cc", "Cs") else ch for ch in text)
    return " ".join(unicodedata.normalize("NFC", "".join(visible))[:LONGEST_TAG].split())


def descriptive_tags(tags: Mapping[str, str]) -> dict[str, str]:
    """The tags that a record keeps, with the players under `X` and `O`."""
    named = {tag_name(name, value): value for name, value in tags.items()}
    kept = {name: value for name, value in named.items() if name not in STRUCTURAL_TAGS}
    for side, others in _PLAYERS.items():
        name = next((name for name in kept if name.lower().replace("_", "") in others), None)
        if name and side not in kept:
            kept[side] = kept.pop(name)
    return kept
