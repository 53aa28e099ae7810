"""What search engines and browsers look for at fixed addresses."""

from django.contrib.sitemaps import Sitemap
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_safe


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "robots.txt", content_type="text/plain")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    """Browsers ask for it on a page that names no icon, such as the admin or a JSON answer."""
    return redirect(static("cave/icons/icon-192.png"))


class PageSitemap(Sitemap[str]):
    def items(self) -> list[str]:
        guides = ["home", "catalogue", "game-page", "learn"]
        return [
            *guides,
            "puzzles",
            "openings",
            "analysis",
            "tournaments",
            "leaderboards",
            "privacy",
        ]

    def location(self, item: str) -> str:
        return reverse(item)


class GamePageSitemap(Sitemap[str]):
    i18n = alternates = x_default = True

    def items(self) -> list[str]:
        return ["game-page-in"]

    def location(self, item: str) -> str:
        return reverse(item, args=[get_language()])


SITEMAPS = {"pages": PageSitemap, "game-page": GamePageSitemap}
