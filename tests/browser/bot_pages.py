"""Making a bot on its page, and speaking for it on the lobby's socket."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.browser.pages import button
from tests.visitor import PATIENCE


def make_bot(page, name):
    """Returns its token."""
    page.get_by_label("Name of a new bot").fill(name)
    with page.expect_navigation():
        button(page, "Make a bot").click()
    return page.locator("[data-token]").get_attribute("data-token")


@contextmanager
def bot_in_lobby(site, token, **ready):
    address, headers = (
        f"{site.url.replace('http', 'ws')}/ws/calls/",
        {"Authorization": f"Bearer {token}"},
    )
    with connect(address, additional_headers=headers, proxy=None) as socket:
        socket.send(json.dumps({"type": "bot-ready", **ready}))
        next(message for message in _messages(socket) if message["type"] == "done")
        yield socket


def answer_challenge(socket, answer):
    states = (message for message in _messages(socket) if message["type"] == "state")
    asked = next(one for state in states for one in state["challenges"] if not one["outcome"])
    socket.send(json.dumps({"type": answer, "challenge": asked["id"]}))


def _messages(socket):
    while True:
        yield json.loads(socket.recv(PATIENCE))
