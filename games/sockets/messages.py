"""The messages that every socket has. docs/building/game-socket.md describes them."""

from enum import IntEnum
from functools import partial
from typing import Self

import msgspec
from django.conf import settings
from django_stubs_ext import StrOrPromise

from games.base.refusals import RefusalError
from games.base.translation import in_language


class CloseCode(IntEnum):
    RECONNECT = 4000  # a restart, or a change in who the session is
    REFUSED = 4003  # trying again will not help


def _kebab_case(name: str) -> str:
    return "".join(f"-{ch.lower()}" if ch.isupper() else ch for ch in name).lstrip("-")


class Message(msgspec.Struct, tag=_kebab_case, frozen=True):
    """A JSON object whose `type` is its class's name in kebab case."""

    def encode(self, language: str = settings.LANGUAGE_CODE) -> str:
        """The message as JSON, with any lazy text worded in this language."""
        return msgspec.json.encode(self, enc_hook=partial(in_language, language=language)).decode()


class Sync(Message, frozen=True):
    pass


class Beat(Message, frozen=True, omit_defaults=True):
    version: int | None = None


class Refused(Message, frozen=True, omit_defaults=True):
    code: str
    message: StrOrPromise
    request: str | None = None

    @classmethod
    def of(cls, error: RefusalError, request: str | None = None) -> Self:
        return cls(error.code, error.message, request)
