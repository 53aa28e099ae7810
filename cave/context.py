from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from cave.languages.addresses import without_language
from cave.sections import YOUR_PAGES, section_at
from games.players.identity import current_player
from games.players.stamp import stamp_of


def site(request: HttpRequest) -> dict[str, object]:
    """What the frame of every page needs."""
    return {
        "site_name": settings.SITE_NAME,
        "contact": settings.CONTACT,
        "backups_kept": settings.BACKUPS_KEPT,
        "section": section_at(without_language(request.path)),
        "your_pages": YOUR_PAGES,
        "origin": SimpleLazyObject(lambda: request.build_absolute_uri("/").rstrip("/")),
        "me": SimpleLazyObject(lambda: current_player(request)),
        "identity": SimpleLazyObject(lambda: stamp_of(request)),
    }
