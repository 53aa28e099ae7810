"""The site's sockets, as cave.urls is its pages."""

from typing import Any

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import re_path

from cave.server.origins import SameOriginOnly, refuse_socket
from cave.server.proxies import BehindProxies
from games.play.routing import sockets as play_sockets
from games.study.routing import sockets as study_sockets
from lobby.routing import sockets as lobby_sockets

_routes: list[Any] = [
    *play_sockets,
    *study_sockets,
    *lobby_sockets,
    re_path("", refuse_socket),  # type: ignore[arg-type]
]

sockets = BehindProxies(SameOriginOnly(CookieMiddleware(URLRouter(_routes))))
