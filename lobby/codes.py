"""The codes of rooms, tournaments and pupils' cards, made to be read aloud and typed on a phone."""

import re
from collections.abc import Callable
from typing import TypeVar

from django.utils.crypto import get_random_string

from games.base.text import normalize_text, plain_characters
from lobby.base import limits

T = TypeVar("T")

CODE_LENGTH = 6
#: A card is a key, and lasts a year. This makes 57 bits.
CARD_LENGTH = 12
# No vowels, so that no code spells a word, and none of 0, 1 and L, which are misread.
_ALPHABET = "23456789BCDFGHJKMNPQRSTVWXYZ"


def new_code(length: int = CODE_LENGTH) -> str:
    return get_random_string(length, _ALPHABET)


def read_code(text: str, length: int = CODE_LENGTH) -> str | None:
    """The code in what was typed, in any case and spacing, or in a pasted link."""
    last_part = plain_characters(normalize_text(text)).rstrip("/").rpartition("/")[2]
    code = re.sub(r"[#\s\-\u2010-\u2015]", "", last_part).upper()
    return code if re.fullmatch(f"[A-Z0-9]{{{length}}}", code) else None


def spell_code(code: str) -> str:
    return "-".join(code[start : start + 3] for start in range(0, len(code), 3))


def find_by_code(
    typed: str,
    look_up: Callable[[str], T | None],
    asker: int | str,
    address: str,
    length: int = CODE_LENGTH,
) -> T | None:
    """Look up a code as it was typed. Raises RefusalError after too many wrong ones."""
    # Every try is counted first, so that past the limit even a right guess reveals nothing.
    guessers = {limits.WRONG_CODES: asker, limits.WRONG_CODES_AN_ADDRESS: address}
    for rate, who in guessers.items():
        rate.spend(who)
    code = read_code(typed, length)
    found = look_up(code) if code else None
    if found:
        for rate, who in guessers.items():
            rate.refund(who)
    return found
