"""How long a game's moves took, as its review says it."""

from statistics import fmean

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games.engine import Mark
from games.models import Game


def move_times(game: Game) -> list[str]:
    """A text for each move, which is empty if it was not timed."""
    return ["" if seconds is None else in_words(seconds) for seconds in game.move_seconds]


def average_time(game: Game, side: Mark) -> str:
    """Of the side's moves that were timed. Empty if none was."""
    own = game.move_seconds[game.turn_after(0) is not side :: 2]
    timed = [seconds for seconds in own if seconds is not None]
    return in_words(fmean(timed)) if timed else ""


def in_words(seconds: float) -> str:
    tenths, whole = round(seconds, 1), round(seconds)
    if whole < 60:
        # Translators: "s" is short for seconds. It must fit beside a move in a list.
        return _("%(seconds)s s") % {"seconds": number_format(tenths, 1) if tenths < 10 else whole}
    if whole < 3600:
        # Translators: short for minutes and seconds. It must fit beside a move in a list.
        return _("%(minutes)d min %(seconds)d s") % {"minutes": whole // 60, "seconds": whole % 60}
    hours, minutes = divmod(round(seconds / 60), 60)
    # Translators: short for hours and minutes. It must fit beside a move in a list.
    return _("%(hours)d h %(minutes)d min") % {"hours": hours, "minutes": minutes}
