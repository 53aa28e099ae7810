"""Every error under the API's address is a refusal in JSON, whichever layer it comes from."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext_lazy as _

from games.api.streams import SERVER_FAULT
from games.base.refusals import Refusal, RefusalError
from games.base.responses import json_refusal
from games.players.identity import View


def is_for_api(path: str) -> bool:
    return path.startswith("/api/")


def refusal_with(status: int) -> HttpResponse:
    """The API's answer in place of an error page."""
    if status == HTTPStatus.NOT_FOUND:
        refusal = RefusalError(Refusal.NOT_FOUND, _("There is nothing at this address."))
    elif status == HTTPStatus.METHOD_NOT_ALLOWED:
        refusal = RefusalError(Refusal.READ_ONLY, _("This address can only be read."))
    elif status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        refusal = RefusalError(Refusal.TRY_AGAIN, SERVER_FAULT)
    else:
        refusal = RefusalError(Refusal.BAD_MESSAGE, _("That request could not be read"))
    response = json_refusal(refusal)
    response.status_code = status
    return response


def refuse_in_json(get_response: View) -> View:
    """Middleware for the errors that no operation gets to answer."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        is_page = response.get("Content-Type") != "application/json"
        if is_for_api(request.path) and response.status_code >= HTTPStatus.BAD_REQUEST and is_page:
            assert isinstance(response, HttpResponse)
            # In place, since it may hold cookies, or the methods that are allowed.
            response.content = refusal_with(response.status_code).content
            response["Content-Type"] = "application/json"
            response["Content-Length"] = len(response.content)
        return response

    return middleware
