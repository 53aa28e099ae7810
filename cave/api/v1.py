"""The features' operations under one address, with their refusals and their OpenAPI document."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from ninja import NinjaAPI
from ninja.errors import ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation

from accounts.api import leaderboards, players
from accounts.forms import invalid_parameters
from games.api.limits import admit
from games.api.router import ReadOnlyRouter
from games.api.streams import REFUSAL_SCHEMA
from games.base.refusals import Refusal, RefusalError
from games.base.responses import json_refusal
from games.play import api as play
from games.study.openings import api as openings
from games.training.puzzles import api as puzzles
from lobby.tournaments import api as tournaments

_REFUSAL = {
    "type": "object",
    "required": ["refused", "message"],
    "properties": {
        "refused": {"type": "string", "enum": [kind.code for kind in Refusal]},
        "message": {"type": "string", "description": "A sentence in the visitor's language"},
    },
}
_REFUSED = {"content": {"application/json": {"schema": REFUSAL_SCHEMA}}}
_RETRY_AFTER = {"description": "In seconds", "required": True, "schema": {"type": "integer"}}
_ERRORS = {
    "429": _REFUSED | {"description": "Past a limit", "headers": {"Retry-After": _RETRY_AFTER}},
    "4XX": _REFUSED | {"description": "Refused"},
    "5XX": _REFUSED | {"description": "The site is at fault"},
}


class CaveAPI(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        document = super().get_openapi_schema(**options)
        document["components"]["schemas"]["Refusal"] = _REFUSAL
        for methods in document["paths"].values():
            methods.pop("head", None)  # it would repeat the id of its GET
            if "get" in methods:
                methods["get"]["responses"] |= _ERRORS
        return document


api = CaveAPI(
    title=settings.SITE_NAME,
    version="1",
    description="Read-only. It shows what the pages would show the same visitor.",
    urls_namespace="api",
    default_router=ReadOnlyRouter(),
    openapi_url=None,  # `document` serves it, within a limit
)
for feature in play, players, tournaments, leaderboards, puzzles, openings:
    api.add_router("", feature.router)


@api.get("/", include_in_schema=False)
def index(request: HttpRequest) -> HttpResponse:
    return redirect("api:document")


@api.get("/openapi.json", include_in_schema=False)
def document(request: HttpRequest) -> HttpResponse:
    admit(request)
    return JsonResponse(api.get_openapi_schema())


@api.exception_handler(RefusalError)
def _refuse(request: HttpRequest, refusal: RefusalError) -> HttpResponse:
    return json_refusal(refusal)


@api.exception_handler(ValidationError)
def _refuse_parameters(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return json_refusal(invalid_parameters(fault["loc"][1] for fault in error.errors))
