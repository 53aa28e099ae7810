from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import patch_cache_control

from games.players import sign_in_methods

View = Callable[[HttpRequest], HttpResponseBase]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'; "
    "form-action 'self'"
)


def security_policy(get_response: View) -> View:
    """Forbid inline and third-party code, and keep shared caches away from personal pages."""
    policy = CONTENT_SECURITY_POLICY
    if sign_in_methods.has_google():
        # Browsers apply form-action to the redirect that answers the sign-in form too.
        policy += f" {sign_in_methods.google_origin()}"

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", policy)
        response.setdefault("Cache-Control", "private, no-cache")
        if response.cookies:  # such as a session that is renewed as a public picture is fetched
            patch_cache_control(response, private=True)
        return response

    return middleware
