"""The site's five sections, and which of them an address belongs to."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise


class Section(NamedTuple):
    name: str
    label: StrOrPromise
    url_name: str
    #: An SVG path, 24 units square.
    icon: str
    #: The first parts of its pages' paths. Play has all the others.
    folders: tuple[str, ...] = ()


SECTIONS = [
    Section(
        "play", pgettext_lazy("name of a page", "Play"), "home", "M4 11l8-7 8 7v9h-5v-6H9v6H4z"
    ),
    Section(
        "lobby",
        _("Lobby"),
        "lobby",
        "M9 5a3 3 0 1 0 .01 0M3 20a6 6 0 0 1 12 0M16 5a3 3 0 0 1 0 6m2 3.5a6 6 0 0 1 3 5.5",
        (
            *("lobby", "invite", "friend", "room", "players", "tournaments"),
            *("leaderboards", "bots", "conduct", "host", "classes", "teachers"),
        ),
    ),
    Section(
        "puzzles",
        _("Puzzles"),
        "puzzles",
        "M4 7h5.2a2.5 2.5 0 1 1 3.6 0H17v4.2a2.5 2.5 0 1 1 0 3.6V20H4z",
        ("puzzles",),
    ),
    Section(
        "learn",
        _("Learn"),
        "learn",
        "M12 6C10 4.5 7 4 3 4.5v14c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5v-14C17 4 14 4.5 12 6v14",
        ("learn", "openings", "analysis"),
    ),
    Section(
        "you",
        pgettext_lazy("name of a page", "You"),
        "profile",
        "M12 4a4 4 0 1 0 .01 0M5 21a7 6 0 0 1 14 0",
        (
            *("profile", "history", "import", "export", "insights", "practice"),
            *("accounts", "language", "privacy", "card"),
        ),
    ),
]

#: The pages of "You", by the names of their URLs.
YOUR_PAGES = {
    "profile": _("Profile"),
    "history": _("History"),
    "insights": _("Insights"),
    "practice": _("Practice"),
    "account": _("Settings"),
}


def section_at(path: str) -> str:
    folder = path.lstrip("/").partition("/")[0]
    return next((section.name for section in SECTIONS if folder in section.folders), "play")
