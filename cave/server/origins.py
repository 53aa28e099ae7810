from typing import Any
from urllib.parse import urlsplit

from channels.middleware import BaseMiddleware
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from games.sockets.tokens import token_in


class SameOriginOnly(BaseMiddleware):
    """Refuse a socket unless one of the site's own pages opened it, or a bot.

    Channels' own validator ignores the port, but cookies do not: it would let any other
    server on the same host play as the visitor.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
        origin, host = headers.get(b"origin", ""), headers.get(b"host", "")
        is_bot = token_in(scope) is not None  # its cookies are ignored
        is_own_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        if is_own_host and (is_bot or _is_origin_of(host, origin)):
            return await super().__call__(scope, receive, send)
        return await refuse_socket(scope, receive, send)


async def refuse_socket(scope: Any, receive: Any, send: Any) -> None:
    """An ASGI application that answers a socket's handshake with 403."""
    await receive()
    await send({"type": "websocket.close"})


def _is_origin_of(host: str, origin: str) -> bool:
    try:
        return urlsplit(origin).netloc == host
    except ValueError:
        return False
