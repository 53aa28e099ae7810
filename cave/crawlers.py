"""What search engines and browsers look for at fixed addresses."""

from django.contrib.sitemaps import Sitemap
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from games.training.strategy.chapters import CHAPTERS


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "robots.txt", content_type="text/plain")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    """Browsers ask for it on a page that names no icon, such as the admin or a JSON answer."""
    return redirect(static("cave/icons/icon-192.png"))


class PageSitemap(Sitemap[str]):
    def items(self) -> list[str]:
        names = ["home", "catalogue", "opponents", "learn", "puzzles", "openings", "analysis"]
        names += ["tournaments", "leaderboards", "bots", "write-a-bot", "privacy"]
        return [*map(reverse, names), *_pages_in_each_language()]

    def location(self, item: str) -> str:
        return item


class EachLanguageSitemap(Sitemap[str]):
    i18n = alternates = x_default = True

    def items(self) -> list[str]:
        return _pages_in_each_language()

    def location(self, item: str) -> str:
        return f"/{get_language()}{item}"


def _pages_in_each_language() -> list[str]:
    chapters = [reverse("strategy-chapter", args=[slug]) for slug in CHAPTERS]
    return [reverse("game-page"), reverse("strategy"), *chapters, reverse("teachers")]


SITEMAPS = {"pages": PageSitemap, "in-each-language": EachLanguageSitemap}
