"""How a game ended, in figures or in English words."""

import re

from games.engine.records.notations import DASH
from games.engine.records.record import RESULT_TEXTS

#: The result of a bare "resigns": the side to move lost.
MOVER_RESIGNS = "resigns"

_HALF = r"(?: ½ | 1/2 | 0[.,]5 )"
_GIVES_UP = r"(?: resign(?:s|ed) | g[ai]ves?\ up | concede[sd] )"
_WINS = r"(?: wins | won | is\ the\ winner )"
_LOSES = r"(?: loses | lost | forfeit(?:s|ed) | r[au]ns?\ out\ of\ time | time[sd]\ out | flagged )"
_DRAW = r"""
    (?: (?:it|game|the\ game) (?: ['’]s | \ is | \ was | \ ended\ in )? \ )? (?: (?:agreed\ )? a\ )?
    (?: drawn? | tied? ) (?: \ agreed )?
"""

#: Words count only as a whole clause: "X wins the centre" and "X wins?" are no results.
RESULT = rf"""
      (?: 1\ ?{DASH}\ ?0 | 0\ ?{DASH}\ ?1 | {_HALF}\ ?{DASH}\ ?{_HALF} | 1:0 | 0:1 ) (?![^\W_])
    | (?<!\S) \* (?![^\s`"”])
    | (?: (?:player\ )? [xo] \ (?:has\ )? )? {_GIVES_UP} \b (?!\?)
    | (?: (?:player\ )? [xo] \ (?:has\ )? (?: {_WINS} | {_LOSES} )
        | (?: winner:? | won\ by | win\ for ) \ [xo]
        | {_DRAW} )
      (?: \ the\ game )? (?: \ (?:by|on|with) (?: \ [a-z]{{1,12}} ){{1,3}} )?
      (?= \ ?[.,;!(] | [^\w\n?]{{0,9}} (?: \n | \Z | gg\b | [01]{DASH}[01] | {_HALF} ) )
"""

_FIGURES = {text: result for result, text in RESULT_TEXTS.items()}
_FIGURES |= {"½-½": "draw", "0.5-0.5": "draw", "0,5-0,5": "draw", "x": "x", "o": "o"}
_TERMINATIONS = {
    "resignation": re.compile(f"{_GIVES_UP} | resignation", re.VERBOSE),
    "time": re.compile("time|flagged"),
    "agreement": re.compile("agree"),
    "abandonment": re.compile("abandon"),
}


def result_of(text: str) -> str | None:
    """The result that a text gives: `x`, `o`, `draw`, MOVER_RESIGNS or None."""
    text = text.lower()
    figures = re.sub(f"{DASH}|:", "-", text).replace(" ", "")
    if figures in _FIGURES or not re.fullmatch(RESULT, text, re.VERBOSE):
        return _FIGURES.get(figures)
    if re.match(_DRAW, text, re.VERBOSE):
        return "draw"
    if not (side := re.search(r"\b[xo]\b", text)):
        return MOVER_RESIGNS
    has_lost = re.search(f"{_GIVES_UP} | {_LOSES}", text, re.VERBOSE)
    return {"x": "o", "o": "x"}[side[0]] if has_lost else side[0]


def termination_of(text: str) -> str | None:
    return next((name for name, words in _TERMINATIONS.items() if words.search(text.lower())), None)
