"""How long a move took, as a comment after it: our `{3.2s}`, or PGN's `{[%emt 0:00:03.2]}`."""

import re

_TIME = re.compile(
    r"""
    [!?]{0,2} \s{0,9} \{ (?:
        \s{0,9} (?P<seconds> \d{1,9} (?:[.,]\d{1,3})? ) \ ?s \s{0,9} \}
      | [^{}]{0,200}? \[%emt \s (?P<clock> \d{1,5} : \d\d? : \d\d? (?:[.,]\d{1,3})? ) \]
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)


def format_time(seconds: float) -> str:
    return f"{{{seconds:.1f}s}}"


def time_after(text: str, at: int) -> tuple[float | None, int]:
    """The seconds of the move that ends at `at`, and where to read on from.

    PGN's comment may say more, so it is left to be read as a remark.
    """
    if not (found := _TIME.match(text, at)):
        return None, at
    if found["seconds"]:
        return _number(found["seconds"]), found.end()
    hours, minutes, seconds = map(_number, found["clock"].split(":"))
    return 3600 * hours + 60 * minutes + seconds, at


def _number(written: str) -> float:
    return float(written.replace(",", "."))
