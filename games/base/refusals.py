"""Every way in which the site says no. docs/building/refusals.md lists the codes."""

from enum import Enum, unique
from http import HTTPStatus

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.base.translation import fill


@unique
class Refusal(Enum):
    """A code for programs, and the status of an HTTP answer."""

    BAD_MESSAGE = "bad-message", HTTPStatus.BAD_REQUEST
    BAD_MOVE = "bad-move", HTTPStatus.BAD_REQUEST
    BAD_OPTIONS = "bad-options", HTTPStatus.BAD_REQUEST
    BAD_POSITION = "bad-position", HTTPStatus.BAD_REQUEST
    BAD_RECORD = "bad-record", HTTPStatus.BAD_REQUEST
    BAD_TEXT = "bad-text", HTTPStatus.BAD_REQUEST
    ILLEGAL = "illegal", HTTPStatus.BAD_REQUEST
    WRONG = "wrong", HTTPStatus.BAD_REQUEST
    GAME_OVER = "game-over", HTTPStatus.BAD_REQUEST
    TOO_LARGE = "too-large", HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    NO_PLAYER = "no-player", HTTPStatus.FORBIDDEN
    BAD_TOKEN = "bad-token", HTTPStatus.FORBIDDEN
    BANNED = "banned", HTTPStatus.FORBIDDEN
    MUTED = "muted", HTTPStatus.FORBIDDEN
    NOT_SEATED = "not-seated", HTTPStatus.FORBIDDEN
    NOT_ALLOWED = "not-allowed", HTTPStatus.FORBIDDEN
    PRESETS_ONLY = "presets-only", HTTPStatus.FORBIDDEN
    PLAYING = "playing", HTTPStatus.FORBIDDEN
    LIVE_POSITION = "live-position", HTTPStatus.FORBIDDEN
    NOT_FOUND = "not-found", HTTPStatus.NOT_FOUND
    READ_ONLY = "read-only", HTTPStatus.METHOD_NOT_ALLOWED
    STALE = "stale", HTTPStatus.CONFLICT
    REPEATED = "repeated", HTTPStatus.CONFLICT
    NOT_YOUR_TURN = "not-your-turn", HTTPStatus.CONFLICT
    TOO_EARLY = "too-early", HTTPStatus.CONFLICT
    NO_OFFER = "no-offer", HTTPStatus.CONFLICT
    NOTHING_TO_UNDO = "nothing-to-undo", HTTPStatus.CONFLICT
    NOT_OVER = "not-over", HTTPStatus.CONFLICT
    CLOSED = "closed", HTTPStatus.CONFLICT
    UNAVAILABLE = "unavailable", HTTPStatus.CONFLICT
    NAME_TAKEN = "name-taken", HTTPStatus.CONFLICT
    OTHER_PLAYER = "other-player", HTTPStatus.CONFLICT
    TRY_AGAIN = "try-again", HTTPStatus.CONFLICT
    UNPROVEN = "unproven", HTTPStatus.UNPROCESSABLE_ENTITY
    LIMIT = "limit", HTTPStatus.TOO_MANY_REQUESTS
    TOO_FAST = "too-fast", HTTPStatus.TOO_MANY_REQUESTS
    ALREADY_PLAYING = "already-playing", HTTPStatus.CONFLICT
    COMPUTER_BUSY = "busy", HTTPStatus.TOO_MANY_REQUESTS

    def __init__(self, code: str, status: HTTPStatus) -> None:
        self.code, self.status = code, status


class RefusalError(Exception):
    """A request that was turned down and changed nothing.

    `message` is a whole sentence for the player. It is worded when it is shown.
    """

    #: Of a refusal with status 429: the seconds until it is worth asking again.
    retry_after = 1

    def __init__(self, kind: Refusal, message: StrOrPromise, /, **arguments: object) -> None:
        self.kind, self.code, self.status = kind, kind.code, kind.status
        self.message = fill(message, **arguments)

    def __str__(self) -> str:
        return str(self.message)


def unknown_action() -> RefusalError:
    """For a form whose `do` names nothing that its view does."""
    return RefusalError(Refusal.BAD_MESSAGE, _("This page is out of date. Reload it to carry on."))
