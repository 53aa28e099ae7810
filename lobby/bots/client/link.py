"""One of a bot's sockets, which opens again whenever it drops."""

import asyncio
import json
import math
import random
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import Any

import aiohttp
from yarl import URL

Message = dict[str, Any]

#: The close code after which trying again will not help.
REFUSED = 4003
#: These pass by themselves, so the request is worth sending again.
PASSING_REFUSALS = "too-fast", "try-again"
#: Between two sends. A site allows 20 a second, unless its operator has chosen as few as one.
SHORTEST_GAP_SECONDS, LONGEST_GAP_SECONDS = 0.06, 1.1
RETRY_SECONDS = 1
#: The site beats every few seconds, but may take this long over its first message.
SILENCE_SECONDS, OPENING_SECONDS = 13, 30
LONGEST_WAIT_SECONDS = 4


class StopError(Exception):
    """The bot cannot go on. The text is for its owner."""


class RefusedError(StopError):
    def __init__(self, refusal: Message) -> None:
        super().__init__(f"The site refused the bot: {refusal.get('message', 'no reason given')}")


class Site:
    def __init__(self, session: aiohttp.ClientSession, url: URL) -> None:
        self.session, self.url = session, url
        #: Until it has, a failure is taken for a wrong address and not for a restart.
        self.has_answered = False
        self.gap_seconds = SHORTEST_GAP_SECONDS

    def slow_down(self) -> None:
        self.gap_seconds = min(2 * self.gap_seconds, LONGEST_GAP_SECONDS)


class Link:
    def __init__(self, site: Site, path: str) -> None:
        self._site, self._url = site, site.url.with_path(path)
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._turn, self._sent_at = asyncio.Lock(), -math.inf

    async def messages(self) -> AsyncGenerator[Message, None]:
        """The site's messages, and `opened` and `dropped` as the link comes and goes."""
        wait = 0.25
        while True:
            if socket := await self._open():
                self._socket, refusal = socket, {}
                async with socket:
                    yield {"type": "opened"}
                    async for message in _read(socket):
                        self._site.has_answered = True
                        if message["type"] == "refused":
                            refusal = message
                            if message["code"] == "too-fast":
                                self._site.slow_down()
                        else:
                            wait = 0.25
                        yield message
                self._socket = None
                if socket.close_code == REFUSED:
                    raise RefusedError(refusal)
                yield {"type": "dropped"}
            await asyncio.sleep(random.uniform(wait / 2, wait))
            wait = min(2 * wait, LONGEST_WAIT_SECONDS)

    async def send(self, kind: str, /, **fields: object) -> None:
        """It is lost if the link is down. The next link begins with the whole state."""
        async with self._turn:  # a send that is cancelled as it waits holds up no other
            await asyncio.sleep(self._sent_at + self._site.gap_seconds - time.monotonic())
            self._sent_at = time.monotonic()
        if self._socket:
            with suppress(aiohttp.ClientError, OSError):
                await self._socket.send_json({"type": kind, **fields})

    async def _open(self) -> aiohttp.ClientWebSocketResponse | None:
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                return await self._site.session.ws_connect(self._url)
        except (aiohttp.ClientError, OSError) as error:
            if self._site.has_answered:
                return None
            raise StopError(f"No site answers at {self._site.url}: {_cause(error)}") from None


async def _read(socket: aiohttp.ClientWebSocketResponse) -> AsyncGenerator[Message, None]:
    patience = OPENING_SECONDS
    with suppress(TimeoutError):
        while (frame := await socket.receive(patience)).type is aiohttp.WSMsgType.TEXT:
            patience = SILENCE_SECONDS
            yield json.loads(frame.data)


def _cause(error: Exception) -> str:
    if isinstance(error, aiohttp.WSServerHandshakeError):
        return f"it opened no socket (HTTP {error.status}). Copy the address from your browser."
    return str(error) or "it took too long."
