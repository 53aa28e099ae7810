"""What a browser says of where to reach it. Nothing is sent anywhere that does not pass here."""

import re
from base64 import urlsafe_b64decode
from typing import Annotated

import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.models.alerts import LONGEST_ENDPOINT

# The whole address is matched as text, so no two parsers can disagree about its host.
_PATH = r"/[\w.~:/?=&%+-]+"


class BrowserKeys(msgspec.Struct):
    #: 65 and 16 bytes, in URL-safe base64.
    p256dh: Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9_-]{87}=?\Z")]
    auth: Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9_-]{22}(==)?\Z")]


class PushAddress(msgspec.Struct):
    """A browser's `PushSubscription`, as JSON."""

    endpoint: Annotated[str, msgspec.Meta(max_length=LONGEST_ENDPOINT)]
    keys: BrowserKeys


def read_address(text: bytes) -> PushAddress:
    """A browser's push address. Raises RefusalError if its keys cannot encrypt a message."""
    try:
        address = msgspec.json.decode(text, type=PushAddress)
        point = urlsafe_b64decode(address.keys.p256dh + "=")
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise RefusalError(
            Refusal.BAD_MESSAGE, _("This browser’s address for notifications cannot be read.")
        ) from None
    return address


def service_of(endpoint: str) -> str:
    """An endpoint's service. Raises RefusalError unless it is one of `PUSH_SERVICES`."""
    for name, origin in settings.PUSH_SERVICES.items():
        if re.fullmatch(f"(?:{origin}){_PATH}", endpoint, re.ASCII):
            return name
    raise RefusalError(
        Refusal.NOT_ALLOWED,
        _("This browser gets its notifications through a service that this site does not know."),
    )
