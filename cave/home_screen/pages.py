"""The pages that stand in for others when the server cannot be reached."""

from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse

from cave.sections import section_at
from games.models.creatures import CREATURES
from games.play.faq import questions_and_answers
from games.play.forms import StartForm
from games.play.views.opponents import opponents_page
from games.results.queries.solo import solo_report
from games.training.lessons.views import lessons_page
from games.training.puzzles.theme_words import THEME_WORDS


class OfflinePage(NamedTuple):
    name: str
    #: The addresses that it stands in for, as a pattern that JavaScript can read.
    paths: str
    template: str
    context: Callable[[], dict[str, object]] = dict

    @property
    def url(self) -> str:
        return reverse("offline", args=[self.name] if self.name else [])

    def render(self) -> str:
        # Without the request, so that a cached copy can hold no name or token.
        frame = {"site_name": settings.SITE_NAME, "offline": True, "start_form": StartForm()}
        if self.name:  # the nameless page stands in for those of every section
            frame["section"] = section_at(self.name)
        return render_to_string(self.template, frame | self.context())


#: The first that matches an address is used.
PAGES = [
    OfflinePage("home", "^/$", "home/home.html", lambda: {"creatures": CREATURES}),
    OfflinePage(
        "game-page",
        "^(/[a-z-]+)?/games/(ultimate-tic-tac-toe/)?$",
        "play/game_page.html",
        lambda: {"faq": questions_and_answers(settings.SITE_NAME)},
    ),
    OfflinePage(
        "play",
        "^/play/[A-Za-z0-9]{12}/$",
        "home_screen/play.html",
        lambda: {"solo": solo_report(None), "creatures": CREATURES},
    ),
    OfflinePage("opponents", "^/opponents/$", "opponents/list.html", lambda: opponents_page(None)),
    OfflinePage("learn", "^/learn/$", "training/lessons.html", lambda: lessons_page([])),
    OfflinePage(
        "puzzles",
        "^/puzzles/((next|daily|[0-9a-f]{8}|[0-9]{4}-[0-9]{2}-[0-9]{2})/)?$",
        "training/puzzle.html",
        lambda: {"source": "rated", "theme_words": THEME_WORDS},
    ),
    OfflinePage("", "", "home_screen/offline.html"),
]
