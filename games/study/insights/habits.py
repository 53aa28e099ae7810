"""The kinds of fault that a player can learn to avoid, and how."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.ai.review import Fact


@dataclass(frozen=True, eq=False)
class Habit:
    causes: set[Fact]
    name: StrOrPromise
    advice: StrOrPromise
    chapter: str  # the slug of the strategy guide's chapter that treats it


HABITS = [
    Habit(
        {Fact.MISSES_WIN_NOW},
        _("You miss moves that win the game"),
        _("Once you have two boards in a line, look for the third before anything else."),
        "the-last-board",
    ),
    Habit(
        {Fact.ALLOWS_WIN_NOW},
        _("You let your opponent win at once"),
        _("Find the board that would win them the game, and every cell that would let them in."),
        "the-last-board",
    ),
    Habit(
        {Fact.GIVES_BOARD},
        _("You give boards away"),
        _("Look at the board that your cell points at. Do they have two in a line there?"),
        "sending",
    ),
    Habit(
        {Fact.GIVES_FREE_CHOICE},
        _("You give a free choice"),
        _("A cell that points at a closed board lets your opponent play anywhere."),
        "free-choice",
    ),
    Habit(
        {Fact.MISSES_BOARD},
        _("You miss chances to take a board"),
        _("When you can take a board, try that move first, and see where it sends them."),
        "take-or-block",
    ),
    Habit(
        {Fact.MISSES_BLOCK},
        _("You miss blocks"),
        _("When they have two in a line in your board, think about the block first."),
        "take-or-block",
    ),
    Habit(
        {Fact.ALLOWS_THREAT, Fact.LEADS_TO_THREAT},
        _("You let your opponent get two in a row"),
        _("Send them to boards where they have no marks, or no line that they can still make."),
        "sending",
    ),
    Habit(
        {Fact.LEADS_TO_LOSS, Fact.LEADS_TO_LOST_BOARD, Fact.LEADS_TO_FREE_CHOICE},
        _("You run into trouble a few moves later"),
        _("Follow a move through their answer and your own. Where must you send them then?"),
        "forced-moves",
    ),
    Habit(
        {Fact.LEADS_TO_MISSED_BOARD, Fact.LEADS_TO_MISSED_THREAT},
        _("You miss chances to attack"),
        _("Look for a move that makes two in a line, or that brings you back to one."),
        "attack",
    ),
    Habit(
        {Fact.LEADS_TO_WEAK_CENTRE},
        _("You give up the centre board"),
        _("It lies on four lines. Send them there only when you gain something for it."),
        "centre",
    ),
]


def habit_behind(cause: Fact) -> Habit | None:
    """The habit behind a fault, or None if its cause is too general to teach anything."""
    return next((habit for habit in HABITS if cause in habit.causes), None)
