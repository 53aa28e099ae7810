"""A test client for the site's sockets."""

import json

from channels.db import database_sync_to_async
from channels.testing import WebsocketCommunicator

from cave.routing import sockets
from tests.factories import session_key_of

PATIENCE = 30


def db(function, *args, **kwargs):
    """Call database code from an async test."""
    return database_sync_to_async(function)(*args, **kwargs)


async def next_chat_lines(socket):
    """A line comes alone, or inside the state if a check or a late refresh reads it first."""
    while True:
        message = await socket.receive()
        assert message["type"] != "refused", message
        if lines := [message] if message["type"] == "line" else message.get("lines"):
            return lines


class Socket:
    def __init__(self, communicator, accepted):
        self.communicator = communicator
        self.accepted = accepted

    @classmethod
    async def open(
        cls,
        path,
        player=None,
        origin="http://localhost",
        host="localhost",
        address="127.0.0.1",
        session=None,
    ):
        headers = [(b"host", host.encode())]
        if origin:
            headers.append((b"origin", origin.encode()))
        if player and player.is_bot:
            headers.append((b"authorization", f"Bearer {player.token}".encode()))
        elif player or session:
            session = session or await db(session_key_of, player)
            headers.append((b"cookie", f"sessionid={session}".encode()))
        communicator = WebsocketCommunicator(sockets, path, headers)
        communicator.scope["client"] = (address, 50000)
        accepted, _ = await communicator.connect(PATIENCE)
        return cls(communicator, accepted)

    async def send(self, kind, /, **fields):
        await self.communicator.send_json_to({"type": kind, **fields})

    async def receive(self):
        return json.loads(await self.communicator.receive_from(PATIENCE))

    async def next(self, kind, where=lambda message: True):
        """The next message of this type that passes `where`. A refusal on the way is a failure."""
        while True:
            message = await self.receive()
            if message["type"] == kind and where(message):
                return message
            assert message["type"] != "refused", message

    async def refusal(self, kind, /, **fields):
        await self.send(kind, **fields)
        return await self.next("refused")

    async def close_code(self):
        while True:
            event = await self.communicator.receive_output(PATIENCE)
            if event["type"] == "websocket.close":
                return event["code"]

    async def close(self):
        if not self.communicator.future.done():
            await self.communicator.disconnect(timeout=PATIENCE)
