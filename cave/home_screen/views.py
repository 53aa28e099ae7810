import json
from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from cave.home_screen.pages import PAGES
from cave.home_screen.release import release_in
from games.base.translation import known_language

PAGE_COLOUR = "#0b0d1a"
WORKER_SOURCES = [Path(__file__).with_name(n) for n in ("service-worker.js", "notifications.js")]
_ICONS = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable-512", 512, "maskable")]


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"cave/icons/{name}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in _ICONS
    ]
    return JsonResponse(
        {
            "id": "/",
            "name": settings.SITE_NAME,
            "short_name": settings.SITE_NAME,
            "description": _("Play Ultimate Tic-Tac-Toe, free and with no sign-up."),
            "start_url": reverse("game-page"),
            "scope": "/",
            "display": "standalone",
            "background_color": PAGE_COLOUR,
            "theme_color": PAGE_COLOUR,
            "icons": icons,
        },
        content_type="application/manifest+json",
    )


@require_safe
def offline(request: HttpRequest, name: str = "") -> HttpResponse:
    for page in PAGES:
        if page.name == name:
            with translation.override(_language_for(request)):
                return HttpResponse(page.render())
    raise Http404


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """The worker, headed by what it caches. Any release that changes those changes its text."""
    release = json.dumps(release_in(_language_for(request)))
    source = "\n".join([f"const RELEASE = {release};", *(p.read_text() for p in WORKER_SOURCES)])
    return HttpResponse(source, content_type="text/javascript")


def _language_for(request: HttpRequest) -> str:
    """A worker names its language, since a pick in mid-install would spoil its pages' hashes."""
    return known_language(request.GET.get("language", "")) or request.LANGUAGE_CODE
