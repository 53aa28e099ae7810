"""Requests that Django or the database would trip over: the malformed, and the costly to parse."""

import codecs
import os
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpResponse, QueryDict
from django.http.multipartparser import MultiPartParserError
from django.utils.datastructures import MultiValueDict
from yarl import query_to_pairs

from cave import errors
from cave.api.errors import is_for_api, refusal_with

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
        self._size = body_file.seek(0, os.SEEK_END)
        body_file.seek(0)

    def _check_data_too_big(self, length: int = 0) -> None:
        """Parsed, a body can be a hundred times its size. So only an import may be large."""
        if max(length, self._size) > errors.largest_body(self.path):
            raise RequestDataTooBig("The body is too large for its address.")

    def _load_post_and_files(self) -> None:
        is_encoded_form = self.content_type == "application/x-www-form-urlencoded"
        is_utf8 = (self.encoding or "utf-8").lower() == "utf-8"  # Django refuses any other
        if self.method == "POST" and is_encoded_form and is_utf8:
            self._post = _fields_in(self.body)
            self._files: MultiValueDict[str, Any] = MultiValueDict()
        else:
            super()._load_post_and_files()

    def parse_file_upload(self, *args: Any) -> Any:
        self._check_data_too_big()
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
            is_for_program = is_for_api(scope["path"])
            return None, refusal_with(400) if is_for_program else errors.unreadable()


def _fields_in(body: bytes) -> QueryDict:
    """As `QueryDict(body)`, whose parser takes 200 bytes of memory for each % in a field."""
    try:
        text = body.decode()
    except UnicodeDecodeError:
        text = body.decode("iso-8859-1")
    fields = QueryDict(mutable=True)
    try:
        for name, value in query_to_pairs(text, max_fields=settings.DATA_UPLOAD_MAX_NUMBER_FIELDS):
            fields.appendlist(name, value)
    except ValueError:
        raise TooManyFieldsSent("The form has too many fields.") from None
    fields._mutable = False
    return fields
