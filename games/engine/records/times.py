"""How long a move took, as a comment after it: `{3.2s}`, `{1:05}` or `{[%emt 0:00:03.2]}`."""

import re

_TIME = re.compile(
    r"""
    [!?]{0,2} \s{0,9} \{ (?:
        \s{0,9} (?P<seconds> \d{1,9} (?:[.,]\d{1,3})? ) \ ?s \s{0,9} \}
      | \s{0,9} (?P<clock> \d{1,5} (?: :[0-5]\d ){1,2} (?:[.,]\d{1,3})? ) \s{0,9} \}
      | [^{}]{0,200}? \[%emt \s (?P<emt> \d{1,5} : \d\d? : \d\d? (?:[.,]\d{1,3})? ) \]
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
    if found["emt"]:
        return _seconds_in(found["emt"]), at
    return _seconds_in(found["seconds"] or found["clock"]), found.end()


def _seconds_in(written: str) -> float:
    """Seconds, perhaps after minutes, and those perhaps after hours."""
    parts = reversed(written.replace(",", ".").split(":"))
    return sum(float(part) * 60.0**place for place, part in enumerate(parts))
