"""How a view's result or refusal reaches the browser: as JSON for a script, or else as a page."""

from collections.abc import Callable, Mapping
from functools import wraps
from http import HTTPStatus
from typing import Concatenate, ParamSpec

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.base.refusals import RefusalError

P = ParamSpec("P")


def json_view(
    view: Callable[Concatenate[HttpRequest, P], object],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """Send what a view returns as JSON, and a refusal as JSON with its status."""

    @wraps(view)
    def answer(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return _json(view(request, *args, **kwargs), HTTPStatus.OK)
        except RefusalError as refusal:
            return json_refusal(refusal)

    return answer


def render_with_refusal(
    request: HttpRequest, template: str, context: Mapping[str, object], refusal: RefusalError | None
) -> HttpResponse:
    """A form's own page. After a refusal, it has that in `refusal`, and its status."""
    status = refusal.status if refusal else HTTPStatus.OK
    return render(request, template, {**context, "refusal": refusal}, status=status)


def json_refusal(refusal: RefusalError) -> HttpResponse:
    response = _json({"refused": refusal.code, "message": str(refusal)}, refusal.status)
    if refusal.status is HTTPStatus.TOO_MANY_REQUESTS:
        response["Retry-After"] = refusal.retry_after
    return response


def _json(body: object, status: HTTPStatus) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(body, enc_hook=_plain), "application/json", status)


def _plain(text: object) -> str:
    """A lazy text or rendered HTML as a plain string. `str` alone would keep its class."""
    return str.__str__(str(text))


class RefusalPages(MiddlewareMixin):
    """Middleware that shows a view's refusal as a page."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, RefusalError):
            return None
        return render(request, "refused.html", {"reason": error}, status=error.status)
