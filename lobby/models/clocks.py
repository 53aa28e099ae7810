"""The clocks that a player can choose, and their words."""

import re

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from django_stubs_ext import StrOrPromise

from games.base.translation import fill
from games.models.game import days_in, name_of_clock
from games.play.clock import TimeControl

NO_CLOCK = ""
TIMED_CLOCKS = ("1+0", "2+1", "3+2", "5+3", "10+5")
#: The fastest first. None has fewer minutes or a smaller increment than the one before it.
LIVE_CLOCKS = (*TIMED_CLOCKS, NO_CLOCK)
#: Those that are listed. Any other is a custom one.
CLOCK_NAMES: dict[str, StrOrPromise] = {
    **{clock: clock for clock in TIMED_CLOCKS},
    NO_CLOCK: _("No clock"),
    "1d": _("1 day"),
    "3d": _("3 days"),
    "7d": _("7 days"),
}

MOST_MINUTES, MOST_INCREMENT = 60, 60
CUSTOM_LIMITS = fill(
    _("Choose 1 to %(minutes)d minutes and 0 to %(seconds)d seconds, in whole numbers."),
    minutes=MOST_MINUTES,
    seconds=MOST_INCREMENT,
)
_CUSTOM = re.compile(r"([1-9][0-9]?)\+([1-9]?[0-9])")

# Translators: a clock. The arguments are such as "5 minutes" and "3 seconds".
WITH_INCREMENT = _("%(minutes)s each, plus %(seconds)s a move")
# Translators: a clock that adds no time for a move. The argument is such as "1 minute".
WITHOUT_INCREMENT = _("%(minutes)s each for the whole game")
_MINUTES = ngettext_lazy("%(count)d minute", "%(count)d minutes", "count")
_SECONDS = ngettext_lazy("%(count)d second", "%(count)d seconds", "count")


def is_allowed(clock: str) -> bool:
    if custom := _CUSTOM.fullmatch(clock):
        return int(custom[1]) <= MOST_MINUTES and int(custom[2]) <= MOST_INCREMENT
    return clock in CLOCK_NAMES


def slower_of(one: str, other: str) -> str:
    """Of two listed live clocks."""
    return max(one, other, key=LIVE_CLOCKS.index)


def clock_in_words(clock: str) -> StrOrPromise:
    if clock == NO_CLOCK:
        return CLOCK_NAMES[NO_CLOCK]
    if days_in(clock):
        return name_of_clock(clock)
    control = TimeControl.parse(clock)
    return fill(
        WITH_INCREMENT if control.increment_seconds else WITHOUT_INCREMENT,
        minutes=fill(_MINUTES, count=control.minutes),
        seconds=fill(_SECONDS, count=control.increment_seconds),
    )
