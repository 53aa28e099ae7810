"""Finding a rude word in a text, as a word of its own: "Scunthorpe" and "assassin" pass."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from unicodedata import normalize

import regex

from games.base.lookalikes import skeleton

#: What people type for a letter to get past a filter.
_STAND_INS = {"a": "4@*", "e": "3*", "i": "1!*", "l": "1", "o": "0*", "s": "5$", "u": "v*"}
_BEFORE = "big|bull|dumb|fat|horse|mrs?|my|ur|you|your|xx+"
_AFTER = "ass|bag|face|head|hole|lord|off|you|xx+"
#: Only these take endings. On the rest they would make "butter", "cocky" and "spicy" rude.
_STEMS = {"cunt": "cunt", "piss": "piss", "shit": "shitt", "slut": "slutt", "wank": "wank"}
_ENDINGS = "(?:ed|er|ing?|y)?"
_PLURAL = "(?:(?<!ing|es)s)?"  # "Cummings" and "assess" are none
#: Hardly any ordinary word holds these.
_ANYWHERE = {"asshole", "bitch", "faggot", "fuck", "nigga", "nigger"}
_WRITTEN_WITHOUT_SPACES = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]")
_SPELT_OUT = regex.compile(r"(?<![\p{L}\p{N}'’])\p{L}(?:[^\p{L}\p{N}]+\p{L}(?![\p{L}\p{N}])){2,}")


class WordList:
    def __init__(self, rude: Iterable[str], allowed: Iterable[str]) -> None:
        passed = "|".join(regex.escape(word) for word in map(_plain, allowed) if word) or "(?!)"
        self._allowed = regex.compile(rf"(?<!\p{{Latin}})(?:{passed})(?!\p{{Latin}})")
        self._outlines = {word: _outline(word) for word in map(_plain, rude) if word}

    def finds_word_in(self, text: str) -> bool:
        # Capitals can part the words of a name, as in "BigDick".
        parted = regex.sub(r"(?<=\p{Ll}{3})(?=\p{Lu}\p{Ll})", " ", text)
        joined = _SPELT_OUT.sub(lambda run: regex.sub(r"\P{L}", "", run[0]), text)
        outline = _outline(_plain(text))
        suspects = [word for word, own in self._outlines.items() if own in outline]
        spellings = {self._allowed.sub(".", _plain(one)) for one in (text, parted, joined)}
        return any(
            not found[0].isdecimal()
            for word in suspects
            for spelling in spellings
            for found in _finder_of(word).finditer(spelling)
        )


def _outline(text: str) -> str:
    """What no disguise changes. It spares compiling every word's pattern, which is slow."""
    letters = regex.sub(r"[\P{L}aeilouv]", "", regex.sub("[5$]", "s", text))
    return "".join(letter for letter, _run in groupby(letters))


@lru_cache(maxsize=4096)
def _finder_of(word: str) -> regex.Pattern[str]:
    pattern = _pattern_of(word)
    if word in _ANYWHERE or _WRITTEN_WITHOUT_SPACES.search(word):
        return regex.compile(pattern)
    if word in _STEMS:
        pattern += f"|{_pattern_of(_STEMS[word])}{_ENDINGS}"
    return regex.compile(
        rf"(?<!\p{{L}})(?:{_BEFORE})?(?:{pattern})(?:{_AFTER})?{_PLURAL}(?!\p{{L}})"
    )


def _plain(text: str) -> str:
    """A text in small letters, with no accents, and with look-alike letters made Latin."""
    bare = regex.sub(r"[\p{Mn}\p{Cf}]", "", normalize("NFKD", text))
    # A skeleton does not tell i from l, and neither does the stand-in 1.
    letters = (one if one.isascii() else skeleton(one).replace("l", "1") for one in bare)
    return " ".join("".join(letters).casefold().split())


def _pattern_of(word: str) -> str:
    parts = []
    for letter, run in groupby(word):
        one = f"[{regex.escape(letter + _STAND_INS.get(letter, ''))}]"
        if letter == " ":
            parts.append(r"[\W_]*")
        elif (count := len(list(run))) > 1:
            parts.append(f"{one}{{{count},}}")
        else:  # drawn out, but not doubled, which often makes another word
            parts.append(f"{one}(?:{one}{{2,}})?")
    return "".join(parts)
