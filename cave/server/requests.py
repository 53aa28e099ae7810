"""Requests that are malformed in ways that Django or the database would trip over."""

import codecs
from typing import IO, Any

from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpResponse
from django.http.multipartparser import MultiPartParserError

from cave import errors

#: Django would decode with any of Python's codecs, and some of those are not for text.
_CHARSETS = {"utf-8", "ascii", "iso8859-1", "cp1252"}


class WellFormedRequest(ASGIRequest):
    """A request that raises if it is malformed. PostgreSQL takes no text with a NUL in it."""

    def __init__(self, scope: Any, body_file: IO[bytes]) -> None:
        super().__init__(scope, body_file)
        if self.encoding and codecs.lookup(self.encoding).name not in _CHARSETS:
            raise ValueError("the charset is not supported")
        if "\0" in self.path or "%00" in self.META["QUERY_STRING"]:
            raise ValueError("the address holds a NUL")
        # Another site on this host may have set it, so it is no reason to refuse the visitor.
        self.COOKIES = {name: text for name, text in self.COOKIES.items() if "\0" not in text}

    def parse_file_upload(self, *args: Any) -> Any:
        try:
            return super().parse_file_upload(*args)
        except TypeError as error:
            raise MultiPartParserError("a part's header cannot be read") from error


class WellFormedOnly(ASGIHandler):
    request_class = WellFormedRequest

    def create_request(
        self, scope: Any, body_file: IO[bytes]
    ) -> tuple[ASGIRequest, None] | tuple[None, HttpResponse]:
        try:
            return self.request_class(scope, body_file), None
        except (TypeError, ValueError):  # Python's parser of headers raises both
            return None, errors.unreadable()
