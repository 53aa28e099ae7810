"""The twelve named opponents. Each plays a rung of the ladder, and five of them are the levels."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from games.ai import Level
from games.ai.ladder import RUNGS, Rung
from games.base.translation import fill
from games.models.game_choices import LEVEL_NAMES

_RUNGS = {rung.creature: rung for rung in RUNGS}


@dataclass(frozen=True)
class Creature:
    key: str
    name: StrOrPromise
    #: How it plays. A test holds each to its play.
    line: StrOrPromise
    #: An SVG path, 48 units square, to be stroked.
    emblem: str

    @property
    def rung(self) -> Rung:
        return _RUNGS[self.key]

    @property
    def level(self) -> int | None:
        """None for one that is between two levels."""
        return self.rung.style.number if isinstance(self.rung.style, Level) else None

    @property
    def level_reached(self) -> int:
        """Its own level, or the one below it."""
        return max(one.level or 0 for one in CREATURES[: CREATURES.index(self) + 1])

    @property
    def level_name(self) -> StrOrPromise:
        return LEVEL_NAMES[self.level] if self.level else ""

    @property
    def choice(self) -> int | str:
        """What a form's `level` holds to ask for it."""
        return self.level or self.key

    @property
    def title(self) -> StrOrPromise:
        """For a list that holds only the computer's opponents."""
        if not self.level:
            return self.name
        return fill(_("Level %(level)d (%(name)s)"), level=self.level, name=self.name)

    @property
    def seat_name(self) -> StrOrPromise:
        """For wherever a person's name could stand. "Computer" comes first, in case it is cut."""
        if not self.level:
            return fill(_("Computer (%(name)s)"), name=self.name)
        return fill(_("Computer, level %(level)d (%(name)s)"), level=self.level, name=self.name)


#: From the weakest.
CREATURES = (
    Creature(
        "snail",
        pgettext_lazy("opponent", "Snail"),
        _("Can miss a winning move."),
        "M5 37h27c5 0 8-3 8-8v-7m0 0-3-7m3 7 4-7M19 37a12 12 0 1 1 12-12c0 4-3 7-8 7s-8-3-8-7"
        "c0-3 2-5 5-5s4 2 4 4",
    ),
    Creature(
        "moth",
        pgettext_lazy("opponent", "Moth"),
        _("Is drawn to any board that it can take."),
        "M24 17v20m0-20-5-8m5 8 5-8M24 22C18 14 9 13 4 16c0 7 5 11 13 11-6 3-7 9-4 12 5 0 9-4 11-9"
        " 2 5 6 9 11 9 3-3 2-9-4-12 8 0 13-4 13-11-5-3-14-2-20 6",
    ),
    Creature(
        "bat",
        pgettext_lazy("opponent", "Bat"),
        _("Never looks at where it sends you."),
        "M22 18l-2-5-1 8c-4 0-6-2-7-6-6 3-9 8-9 15 3-3 6-3 8 1 3-3 6-2 8 1l5 5 5-5c2-3 5-4 8-1"
        " 2-4 5-4 8-1 0-7-3-12-9-15-1 4-3 6-7 6l-1-8-2 5z",
    ),
    Creature(
        "spider",
        pgettext_lazy("opponent", "Spider"),
        _("Spots a quick win, but often plays on a whim."),
        "M24 4v13a6 8 0 1 0 .01 0M19 20l-6-4-1-7m6 15-9-1-4-5m13 10-8 3-3 6m13-6-4 5v7"
        "M29 20l6-4 1-7m-6 15 9-1 4-5M30 28l8 3 3 6m-13-6 4 5v7",
    ),
    Creature(
        "owl",
        pgettext_lazy("opponent", "Owl"),
        _("Looks as far as Spider, and gives less away."),
        "M10 7l8 5h12l8-5v21a14 14 0 0 1-28 0zM18 18a4 4 0 1 0 .01 0M30 18a4 4 0 1 0 .01 0"
        "M22 30l2 4 2-4",
    ),
    Creature(
        "frog",
        pgettext_lazy("opponent", "Frog"),
        _("Jumps on a win that is three moves away."),
        "M10 22a7 7 0 1 1 11-5h6a7 7 0 1 1 11 5c8 8 3 17-14 17S2 30 10 22M14 16h.01M34 16h.01"
        "M14 29c6 4 14 4 20 0",
    ),
    Creature(
        "fox",
        pgettext_lazy("opponent", "Fox"),
        _("Finds most wins that are five moves away."),
        "M8 7l11 9h10l11-9 1 15 3 5-14 8-6 7-6-7-14-8 3-5zM16 25l3 2m13-2-3 2m-5 8h.01",
    ),
    Creature(
        "crab",
        pgettext_lazy("opponent", "Crab"),
        _("Looks as far as Fox, and seldom slips."),
        "M24 23c-16 0-16 15 0 15s16-15 0-15M20 23v-4m8 4v-4M14 27l-4-7C3 18 4 10 7 8l3 6 4-5"
        "c3 5 1 10-4 11M34 27l4-7c7-2 6-10 3-12l-3 6-4-5c-3 5-1 10 4 11M12 31l-7 2m10 3-5 5"
        "m26-10 7 2m-10 3 5 5",
    ),
    Creature(
        "scorpion",
        pgettext_lazy("opponent", "Scorpion"),
        _("Never plays a move that it thinks is poor."),
        "M15 31c4-6 14-5 18-3 7-3 7-15 0-16-3 0-5 2-5 5l-5-4c3-8 17-9 20 3 2 11-4 19-14 19-6 0"
        "-11 0-14-4l-5-4C4 27 3 22 4 19l4 4 2-6c3 2 4 7 0 10M20 35l-4 6m10-6-2 7m8-7 2 6",
    ),
    Creature(
        "snake",
        pgettext_lazy("opponent", "Snake"),
        _("Plans several moves ahead."),
        "M28 12c2-6 11-5 11 0s-9 6-11 0h-9c-10 0-10 13 0 13h11c10 0 10 14 0 14H16c-5 0-8-2-10-6"
        "M39 12h4l2-2m-2 2 2 2",
    ),
    Creature(
        "bear",
        pgettext_lazy("opponent", "Bear"),
        _("Works out most endgames to the last move."),
        "M11 19a6 6 0 1 1 8-7h10a6 6 0 1 1 8 7c6 11 0 22-13 22S5 30 11 19M18 23h.01M30 23h.01"
        "M21 29h6l-3 3zm3 3v4",
    ),
    Creature(
        "dragon",
        pgettext_lazy("opponent", "Dragon"),
        _("The strongest of all. Your hints come from it."),
        "M11 42c0-6 1-10 3-13l-8-2 8-5L7 8l14 9-2-11 9 12 5 4 9 2 1 5-13 1 9 5c-5 3-10 2-13 0"
        "-1 2-1 5 0 7M25 23l3 1",
    ),
)

CREATURE_BY_CHOICE = {creature.choice: creature for creature in CREATURES}
BETWEEN_LEVELS = [creature.key for creature in CREATURES if not creature.level]
