"""Which language a visitor gets: their account's, then their cookie's, then their browser's.

Django's `LocaleMiddleware` reads the last two.
"""

from urllib.parse import urlsplit

from allauth.account.signals import user_logged_in
from django.conf import settings
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils import translation

from cave.languages.addresses import language_of_address
from games.alerts.actions.subscriptions import change_language
from games.base.translation import known_language
from games.players.actions.players import keep_language
from games.players.identity import View, current_player


def picked_language(request: HttpRequest) -> str:
    """The language that the visitor chose, or empty while it follows the browser."""
    player = (
        current_player(request) if request.session.session_key or request.session.modified else None
    )
    return known_language(player.language if player else "") or _in_cookie(request)


def pick(request: HttpRequest, response: HttpResponseBase, language: str) -> None:
    """An empty language goes back to following the browser."""
    if player := current_player(request):
        keep_language(player, language)
        change_language(player, language or browsers_language(request))
    if not language:
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
    elif not (player and player.is_pupil):  # or the next child would get it
        _set_cookie(response, language, settings.SESSION_COOKIE_AGE)


def browsers_language(request: HttpRequest) -> str:
    without_cookies = HttpRequest()
    without_cookies.META = request.META
    return translation.get_language_from_request(without_cookies)


def activate_language(request: HttpRequest, language: str) -> None:
    translation.activate(language)
    request.LANGUAGE_CODE = language


def language_of_next_page(request: HttpRequest, response: HttpResponseBase) -> str:
    """As `follow_choice` will find it, now that the request has done its work."""
    address = response.get("Location") or request.path
    if _is_in_admin(urlsplit(address).path):
        return settings.LANGUAGE_CODE
    return (
        language_of_address(address)
        or picked_language(request)
        or _language_come_from(request)
        or browsers_language(request)
    )


def follow_choice(get_response: View) -> View:
    """Middleware that overrules `LocaleMiddleware` where more is known of the visitor."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if _is_in_admin(request.path):
            activate_language(request, settings.LANGUAGE_CODE)
        elif language := picked_language(request):
            activate_language(request, language)
        elif (language := _language_come_from(request)) and language != request.LANGUAGE_CODE:
            activate_language(request, language)
            response = get_response(request)
            if settings.LANGUAGE_COOKIE_NAME not in response.cookies:
                _set_cookie(response, language, max_age=None)
            return response
        return get_response(request)

    return middleware


@receiver(user_logged_in)
def keep_pick_with_account(request: HttpRequest, **kwargs: object) -> None:
    """allauth sends this after Django's signal, which has given the user a player."""
    if (player := current_player(request)) and (language := picked_language(request)):
        keep_language(player, language)
        change_language(player, language)


def _is_in_admin(path: str) -> bool:
    """It stays in English, since the site's parts of it are not translated."""
    return path.startswith(reverse("admin:index"))


def _language_come_from(request: HttpRequest) -> str:
    """Whoever goes on from the German game page expects a game in German."""
    is_page = "text/html" in request.headers.get("Accept", "")
    came_from = request.headers.get("Referer", "")
    is_ours = came_from.startswith(request.build_absolute_uri("/"))
    return language_of_address(came_from) if is_page and is_ours else ""


def _in_cookie(request: HttpRequest) -> str:
    return known_language(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""))


def _set_cookie(response: HttpResponseBase, language: str, max_age: int | None) -> None:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=max_age,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )
