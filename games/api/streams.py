"""Lists that are sent as they are read, with a line of JSON for each item."""

import logging
from collections.abc import AsyncIterator, Callable, Iterator
from itertools import islice
from typing import Annotated, Any, Generic, TypeVar

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.utils.translation import gettext_lazy as _
from ninja import JSONL, Field
from ninja.decorators import decorate_view

from games.base.refusals import Refusal, RefusalError
from games.base.responses import json_refusal
from games.base.slow_work import slow_work

logger = logging.getLogger(__name__)

T = TypeVar("T")

#: daphne holds all that a client has yet to read, so this bounds a stream's memory.
MOST_LINES = 500
#: How many are read from the database, and sent, at a time.
BATCH = 100
REFUSAL_SCHEMA = {"$ref": "#/components/schemas/Refusal"}
SERVER_FAULT = _("The site could not finish its answer. Try again in a moment.")

PageSize = Annotated[int, Field(ge=1, le=MOST_LINES, description="The most lines to send")]


class NDJSON(JSONL, Generic[T]):  # type: ignore[type-arg]  # a subscript makes it no class
    media_type = "application/x-ndjson"

    @classmethod
    def openapi_content_schema(cls, item_schema: dict[str, Any]) -> dict[str, Any]:
        line = "Each line. Only the last can be a refusal, if the stream broke off."
        schema = {"description": line, "oneOf": [item_schema, REFUSAL_SCHEMA]}
        return {cls.media_type: {"schema": schema}}


class ThreadedStreamingResponse(StreamingHttpResponse):
    """Makes each chunk in the request's thread, once the last has been sent.

    Django would read a plain iterator to its end first. It would gzip an asynchronous one as a
    file for each chunk, of which many clients read only the first.
    """

    async def __aiter__(self) -> AsyncIterator[bytes]:
        chunks = iter(self)
        while (chunk := await sync_to_async(lambda: next(chunks, None))()) is not None:
            yield chunk


@decorate_view
def streamed(run: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """For an operation that answers NDJSON. It must refuse before it returns its iterator."""

    def view(request: HttpRequest, **parameters: object) -> HttpResponseBase:
        response = run(request, **parameters)
        if not isinstance(response, StreamingHttpResponse):
            return response
        return ThreadedStreamingResponse(_batches(request, iter(response)), NDJSON.media_type)

    return view


def _batches(request: HttpRequest, lines: Iterator[bytes]) -> Iterator[bytes]:
    try:
        while True:
            with slow_work(request):
                batch = b"".join(islice(lines, BATCH))
            if not batch:
                return
            yield batch
    except Exception:  # the status has been sent, and the list must not pass for whole
        logger.exception("A stream broke off")
        yield json_refusal(RefusalError(Refusal.TRY_AGAIN, SERVER_FAULT)).content + b"\n"
