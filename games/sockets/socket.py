"""What every socket of the site shares: who is on it, its limits, and typed messages."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar, Self
from urllib.parse import parse_qsl

import msgspec
from autobahn.exception import Disconnected
from channels import DEFAULT_CHANNEL_LAYER
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import channel_layers
from django.conf import settings
from django.db import Error as DatabaseError
from django.utils.translation import gettext_lazy as _

from games.base.database import cause_of
from games.base.ip_addresses import address_in
from games.base.refusals import Refusal, RefusalError
from games.base.translation import known_language
from games.models import Player
from games.sockets import limits
from games.sockets.admission import admit, admit_bot, depart
from games.sockets.broadcast import player_group
from games.sockets.heartbeat import this_process
from games.sockets.messages import CloseCode, Message, Refused
from games.sockets.tokens import token_in

logger = logging.getLogger(__name__)

#: A client that has this many messages in a row refused for their rate is cut off.
FLOOD = 200
NOT_FOR_BOTS = _("A bot cannot do that.")


class PlayerSocket(AsyncWebsocketConsumer):
    """A subclass names its `requests` and writes `opened` and `handle`."""

    requests: ClassVar[msgspec.json.Decoder[Any]]
    admits_bots: ClassVar[bool] = False
    _open: ClassVar[set["PlayerSocket"]] = set()

    def __init__(self) -> None:
        super().__init__()
        self.groups: list[str] = []
        self.language: str = settings.LANGUAGE_CODE
        self.player: Player | None = None
        self.connection_id: int | None = None
        self._closing = False
        self._arrivals: deque[float] = deque(maxlen=limits.MESSAGES.most)
        self._too_fast_in_a_row = 0

    async def opened(self) -> None:
        """Call `register` and join groups, and only then read and send the state."""
        raise NotImplementedError

    async def handle(self, request: Any) -> None:
        raise NotImplementedError

    async def refuse(self, error: RefusalError, request: str | None = None) -> None:
        await self.say(Refused.of(error, request))

    @classmethod
    def open_here(cls) -> list[Self]:
        """The sockets of this kind that this process holds."""
        return [socket for socket in cls._open if isinstance(socket, cls)]

    @classmethod
    async def close_all_for_restart(cls) -> None:
        for socket in cls.open_here():
            # Its row stays, so that the other processes see an outage and not a player leaving.
            socket.connection_id = None
            await socket.end(CloseCode.RECONNECT)

    @property
    def player_id(self) -> int | None:
        return self.player.pk if self.player else None

    async def join(self, group: str) -> None:
        self.groups.append(group)
        await self.channel_layer.group_add(group, self.channel_name)

    async def register(self, game_id: str | None = None) -> None:
        """Learn who the player is, and count them as connected."""
        cookies, token = self.scope["cookies"], token_in(self.scope)
        admission = admit(cookies, game_id) if token is None else admit_bot(token, game_id)
        if connection := await admission:
            self.player, self.connection_id = connection.player, connection.pk
            await self.join(player_group(connection.player_id))
        else:
            limits.SPECTATORS.take(address_in(self.scope), self)

    async def say(self, message: Message) -> None:
        await self.send_text(message.encode(self.language))

    async def send_text(self, text: str) -> None:
        if not self._closing:
            with suppress(Disconnected):  # the page has just hung up, and daphne will say so
                await self.send(text)

    async def end(self, code: CloseCode) -> None:
        if not self._closing:
            self._closing = True
            await self.close(code.value)

    # Called by Channels

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task and visits the database thread for every message.
        self.scope, self.base_send = scope, send
        self.language = _language_asked_in(scope)
        self.channel_layer = channel_layers[DEFAULT_CHANNEL_LAYER]
        self.channel_name = await self.channel_layer.new_channel()
        from_layer = partial(self.channel_layer.receive, self.channel_name)
        one_at_a_time = asyncio.Lock()

        async def from_page() -> Any:
            message = await receive()
            # A request waits for the socket to open, but a hang-up need not wait out an outage.
            if message["type"] == "websocket.receive":
                await opening
            return message

        async def dispatch_all(next_message: Callable[[], Awaitable[Any]]) -> None:
            while True:
                message = await next_message()
                async with one_at_a_time:
                    await getattr(self, get_handler_name(message))(message)

        try:
            await self.websocket_connect(await receive())
            self._open.add(self)
            async with asyncio.TaskGroup() as tasks:
                opening = tasks.create_task(self._start(one_at_a_time))
                tasks.create_task(dispatch_all(from_layer))
                await dispatch_all(from_page)
        except* StopConsumer:
            pass
        finally:
            self._open.discard(self)
            limits.SPECTATORS.leave(address_in(scope), self)

    async def disconnect(self, code: int) -> None:
        self._closing = True
        if self.connection_id:
            with suppress(DatabaseError):  # the next check of the sockets removes the row
                await depart(self.connection_id)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._closing:
            return
        try:
            self._check_rate()
            request = self._decode(text_data)
        except RefusalError as error:
            await self.say(Refused.of(error))
            if self._too_fast_in_a_row >= FLOOD:
                await self.end(CloseCode.REFUSED)
            return
        kind = request.__struct_config__.tag
        try:
            await this_process.give_back_lost_time()
            try:
                await self.handle(request)
            except RefusalError as error:
                await self.refuse(error, kind)
        except DatabaseError as error:
            logger.warning("A %s request met a database error: %s", kind, cause_of(error))
            failure = RefusalError(Refusal.TRY_AGAIN, _("The server had a problem. Try again."))
            await self.say(Refused.of(failure, kind))

    async def socket_end(self, event: dict[str, Any]) -> None:
        await self.end(CloseCode.RECONNECT)

    async def _start(self, one_at_a_time: asyncio.Lock) -> None:
        try:
            if token_in(self.scope) is not None and not self.admits_bots:
                raise RefusalError(Refusal.NOT_ALLOWED, NOT_FOR_BOTS)
            await this_process.give_back_lost_time()
            async with one_at_a_time:
                await self.opened()
        except RefusalError as error:
            await self.say(Refused.of(error))
            await self.end(CloseCode.REFUSED)
        except DatabaseError as error:
            logger.warning("A socket could not be opened: %s", cause_of(error))
            await self.end(CloseCode.RECONNECT)

    def _check_rate(self) -> None:
        now, limit = time.monotonic(), self._arrivals.maxlen
        if len(self._arrivals) == limit and now - self._arrivals[0] < limits.MESSAGES.seconds:
            self._too_fast_in_a_row += 1
            raise RefusalError(Refusal.TOO_FAST, limits.MESSAGES.too_fast, most=limit)
        self._too_fast_in_a_row = 0
        self._arrivals.append(now)

    def _decode(self, text: str | None) -> Any:
        if text is None:
            raise RefusalError(Refusal.BAD_MESSAGE, _("Send JSON as text, not as binary."))
        data = text.encode(errors="surrogatepass")
        limits.MESSAGE_BYTES.enforce(len(data))
        try:
            return self.requests.decode(data)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise RefusalError(
                Refusal.BAD_MESSAGE, _("Unreadable message: %(detail)s"), detail=str(error)[:180]
            ) from None


def _language_asked_in(scope: Any) -> str:
    """The language in a socket's address. No header counts, so a program gets English."""
    asked = dict(parse_qsl(scope["query_string"].decode("latin-1"))).get("language", "")
    return known_language(asked) or settings.LANGUAGE_CODE
