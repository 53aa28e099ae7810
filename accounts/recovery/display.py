"""The session notes only that a code is due. It is made by the page that shows it."""

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from accounts.recovery.actions import make_code
from games.players.identity import View
from games.players.sign_in_methods import has_passwords

_DUE_KEY = "recovery_code_due"
_SHOWN = "shows_recovery_code"


def show_code_on_next_page(request: HttpRequest) -> None:
    request.session[_DUE_KEY] = True


def take_due_code(request: HttpRequest) -> str | None:
    """The caller must show it, since it cannot be had again."""
    if not (_is_page_load(request) and has_passwords() and request.session.pop(_DUE_KEY, False)):
        return None
    if not isinstance(request.user, User):
        return None
    vars(request)[_SHOWN] = True
    return make_code(request.user, timezone.now())


def keep_codes_out_of_caches(get_response: View) -> View:
    """Middleware that forbids storing a page which shows a code."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if _SHOWN in vars(request):
            add_never_cache_headers(response)
        return response

    return middleware


def _is_page_load(request: HttpRequest) -> bool:
    """Scripts fetch pages too, which nobody sees, but they do not ask for HTML by name."""
    return request.method == "GET" and "text/html" in request.headers.get("Accept", "")
