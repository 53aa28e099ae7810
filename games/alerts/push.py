"""One request to a push service (RFC 8030). Nothing here touches the database."""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from http import HTTPStatus

import requests
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.http import parse_http_date_safe

from games.models import PushKeys, PushSubscription

logger = logging.getLogger(__name__)

#: For the connection, and again for the answer.
TIMEOUT_SECONDS = 10
LONGEST_PAUSE = timedelta(days=7)


@dataclass(frozen=True)
class Push:
    subscription: PushSubscription
    keys: PushKeys
    payload: bytes
    tag: str
    #: How long the service may keep it for a device that is off.
    lifetime: timedelta


@dataclass(frozen=True)
class Answer:
    #: None if the service could not be reached.
    status: int | None
    retry_after: str = ""

    @property
    def says_gone(self) -> bool:
        return self.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)

    @property
    def says_later(self) -> bool:
        passing = HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS
        return not self.status or self.status in passing or self.status >= 500

    def pause(self, now: datetime) -> timedelta:
        """What `Retry-After` asks for, in seconds or as a date."""
        if self.retry_after.isdecimal():
            seconds = float(self.retry_after)
        else:
            seconds = (parse_http_date_safe(self.retry_after) or 0) - now.timestamp()
        return timedelta(seconds=min(max(seconds, 0), LONGEST_PAUSE.total_seconds()))


def send(push: Push) -> Answer:
    body, headers = _encrypted(push)
    service = push.subscription.service
    try:
        response = _connections().post(
            push.subscription.endpoint,
            body,
            headers=headers,
            timeout=TIMEOUT_SECONDS,
            allow_redirects=False,
        )
    except requests.RequestException as error:
        # Not its text, which holds the endpoint.
        logger.warning("The push service %s met %s", service, type(error).__name__)
        return Answer(None)
    answer = Answer(response.status_code, response.headers.get("Retry-After", "").strip())
    if response.status_code >= HTTPStatus.MULTIPLE_CHOICES and not answer.says_gone:
        logger.warning("The push service %s answered %d", service, response.status_code)
    return answer


def _encrypted(push: Push) -> tuple[bytes, dict[str, str]]:
    """Encrypted for the browser, and signed for its service."""
    # It brings pydantic, which a site that sends nothing need never load.
    from webpush import WebPush  # noqa: PLC0415
    from webpush.types import WebPushSubscription  # noqa: PLC0415

    to = push.subscription
    address = {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}}
    message = WebPush(
        push.keys.private_pem.encode(),
        push.keys.public_pem.encode(),
        subscriber=settings.PUSH_CONTACT,
        ttl=int(push.lifetime.total_seconds()),
    ).get(push.payload, WebPushSubscription.model_validate(address))
    headers = {name: str(value) for name, value in message.headers.items()}
    return message.encrypted, headers | {
        "content-type": "application/octet-stream",
        # The service can read this, and a game's id is its link.
        "topic": salted_hmac(__name__, f"{to.pk} {push.tag}").hexdigest()[:32],
    }


@cache
def _connections() -> requests.Session:
    return requests.Session()
