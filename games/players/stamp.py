"""A stamp of who the visitor is, in each page and in a cookie. `base/identity.js` compares them."""

from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import salted_hmac

from games.players.identity import View, current_player

COOKIE = "identity"
#: Browsers label their outboxes with stamps, so it must never change.
_SALT = "games.players.stamp"


def stamp_of(request: HttpRequest) -> str:
    """The visitor's stamp, or empty with no player. It names nobody, and grants nothing."""
    if not (player := current_player(request)):
        return ""
    digest = salted_hmac(_SALT, str(player.pk)).hexdigest()[:12]
    kind = "pupil" if player.is_pupil else "guest" if player.is_guest else "account"
    return f"{kind}-{digest}"


def keep_stamp_cookie(get_response: View) -> View:
    """Middleware that corrects the cookie whenever the visitor is not who it says."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        is_shared = "public" in response.get("Cache-Control", "")
        # After a server error, the database may be what is wrong.
        if is_shared or response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return response
        stamp = stamp_of(request)
        if stamp == request.COOKIES.get(COOKIE, ""):
            return response
        if stamp:
            response.set_cookie(
                COOKIE,
                stamp,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                samesite="Lax",
            )
        else:
            response.delete_cookie(COOKIE, samesite="Lax")
        return response

    return middleware
