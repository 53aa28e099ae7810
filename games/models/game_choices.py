"""The values of a game's fields, and their names."""

from enum import StrEnum
from typing import Final

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine import Mark, Variant

VARIANT_NAMES = {
    Variant.STANDARD.value: _("Standard"),
    Variant.MOST_BOARDS.value: _("Most boards wins"),
}
MARK_NAMES = {mark.value: mark.name for mark in Mark}
#: The levels of `games.ai`, which has no Django to translate them.
LEVEL_NAMES = {1: _("Beginner"), 2: _("Casual"), 3: _("Club"), 4: _("Expert"), 5: _("Master")}
#: Chosen in place of a level, it is the opponent that follows the player's solo rating.
MATCH_ME: Final = "match"
# Translators: the computer opponent that plays at the player's own strength.
MATCH_ME_NAME = _("Match me")

#: A level, the key of a creature between two levels, or Match me.
Opponent = int | str


class Mode(models.TextChoices):
    COMPUTER = "computer", _("Against the computer")
    SAME_DEVICE = "same-device", _("Two players")
    ONLINE = "online", _("Online")
    IMPORTED = "imported", _("Imported")


class PaceName(models.TextChoices):
    """An online game's pace. `games.play.pace` says what each means."""

    LIVE = "live", pgettext_lazy("pace of a game", "Live")
    DAYS = "days", _("Days per move")


class Result(models.TextChoices):
    X = "x", _("X won")
    O = "o", _("O won")  # noqa: E741
    DRAW = "draw", pgettext_lazy("result", "Draw")


class Ending(models.TextChoices):
    LINE = "line"
    NO_LINE = "no-line"
    COUNT = "count"
    RESIGNATION = "resignation"
    TIME = "time"
    AGREEMENT = "agreement"
    ABANDONMENT = "abandonment"
    ABORTED = "aborted"
    RECORDED = "recorded"  # an imported game that stops before its end on the board


class Offer(models.TextChoices):
    DRAW = "draw"
    TAKEBACK = "takeback"
    REMATCH = "rematch"


class OwnSide(models.TextChoices):
    """Which side was theirs, for a player who holds both seats."""

    X = "x", "X"
    O = "o", "O"  # noqa: E741
    BOTH = "both", pgettext_lazy("the side that you played", "Both")
    NEITHER = "neither", pgettext_lazy("the side that you played", "Neither")


class StandIn(StrEnum):
    """What a seat is called when no person's name goes with it."""

    COMPUTER = "computer"
    SIDE = "side"
    ANONYMOUS = "anonymous"
