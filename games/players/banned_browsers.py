"""Keeps a banned player from starting afresh by signing out or deleting their data.

It marks the browser and not the address, which a whole classroom shares.
"""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.models import Player

COOKIE = "ban"
MARKED_FOR = timedelta(days=90)


def require_no_ban(request: HttpRequest) -> None:
    """Refuse a new player in a banned player's browser."""
    if _is_barred(request):
        raise RefusalError(
            Refusal.BANNED, _("A moderator has banned a player who used this browser.")
        )


def update_mark(request: HttpRequest, response: HttpResponseBase, banned: Player | None) -> None:
    """Set or clear the cookie. `banned` is who made the request, if they were banned."""
    if banned:
        left = banned.banned_until - timezone.now() if banned.banned_until else MARKED_FOR
        response.set_signed_cookie(
            COOKIE,
            str(banned.pk),
            max_age=min(left, MARKED_FOR),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    elif COOKIE in request.COOKIES and not _is_barred(request):
        response.delete_cookie(COOKIE, samesite="Lax")


def _is_barred(request: HttpRequest) -> bool:
    """Whether the cookie names a ban that holds. A deleted player's ends with the cookie."""
    marked = request.get_signed_cookie(COOKIE, None, max_age=MARKED_FOR)
    return bool(marked) and not Player.objects.filter(pk=str(marked), banned=False).exists()
