"""Which of the site's addresses and messages no wait has timed, so that none is forgotten."""

from typing import get_args

from django.urls import get_resolver, resolve

from games.play import protocol as game
from lobby import protocol as lobby

#: By the start of a route.
LEFT_OUT = {
    "admin/": "Django's own, but for the pages that are timed",
    "accounts/2fa/": "they read and write one account's rows",
    "accounts/password/": "the same",
    "accounts/recovery-code/": "the same",
    "accounts/sign-out-others/": "the same",
    "accounts/inactive/": "fixed text",
    "accounts/google/": "Google's time",
    "alerts/on/": "it needs a push service",
    "house-rules/": "a redirect",
    "favicon.ico": "a redirect",
    "robots.txt": "for crawlers",
    "sitemap.xml": "for crawlers",
}
MESSAGES_LEFT_OUT = {
    ("play", "visibility"): "it has no answer to wait for",
    ("play", "claim"): "it needs a minute's absence, and then ends a game as any other way does",
}


def untimed(paths, messages):
    asked = {resolve(path).route for path in paths if not path.startswith("/ws/")}
    routes = set(_routes(get_resolver().url_patterns)) - asked
    kinds = {
        (socket, request.__struct_config__.tag)
        for socket, protocol in (("play", game), ("lobby", lobby))
        for request in get_args(protocol.Request)
    }
    return [
        *sorted(route for route in routes if not route.startswith(tuple(LEFT_OUT))),
        *sorted(map(" socket: ".join, kinds - messages - MESSAGES_LEFT_OUT.keys())),
    ]


def _routes(patterns, prefix=""):
    for one in patterns:
        if hasattr(one, "url_patterns"):
            yield from _routes(one.url_patterns, prefix + str(one.pattern))
        else:
            yield prefix + str(one.pattern)
