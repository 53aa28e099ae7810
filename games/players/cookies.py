"""Telling a browser that refuses cookies from one that merely has none yet."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

View = Callable[[HttpRequest], HttpResponse]

WHY_NEEDED = _(
    "This site needs cookies to know which games are yours. Allow them for this site in your "
    "browser’s settings, then try again."
)
_TEST_MARK = "cookie-test"


def is_browser_without_cookies(request: HttpRequest) -> bool:
    # Programs do not ask for HTML by name, and need not follow redirects.
    return not request.COOKIES and "text/html" in request.headers.get("Accept", "")


def cookies_needed(request: HttpRequest, retry_url: str, status: HTTPStatus) -> HttpResponse:
    context = {"reason": WHY_NEEDED, "retry_url": retry_url}
    return render(request, "cookies_needed.html", context, status=status)


def needs_cookies(view: View) -> View:
    """Run a view only for a browser that has shown that it keeps cookies."""

    @wraps(view)
    def tested(request: HttpRequest) -> HttpResponse:
        is_back_from_test = _TEST_MARK in request.GET
        if not is_browser_without_cookies(request):
            return redirect(request.path) if is_back_from_test else view(request)
        if is_back_from_test:
            return cookies_needed(request, request.path, HTTPStatus.OK)
        get_token(request)  # sets a cookie, and stores nothing here
        return redirect(f"{request.path}?{_TEST_MARK}")

    return tested
