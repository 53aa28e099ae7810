"""The two channel layers, each mended where the stock one falls short."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer, RedisSingleShardConnection
from channels_redis.utils import create_pool
from redis import ConnectionError as RedisConnectionError
from redis import RedisError

logger = logging.getLogger(__name__)

PUBLISH_SECONDS = 5


class SingleProcessLayer(InMemoryChannelLayer):
    """The in-memory layer, without a sweep of every channel and a task for each delivery."""

    _next_sweep = 0.0

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        # Channels' own sweeps first, and then starts a task for each member.
        for channel in list(self.groups.get(group, ())):
            with suppress(ChannelFull):
                await self.send(channel, message)

    def _clean_expired(self) -> None:
        # Channels calls this for every message received, and it visits every channel and group.
        if time.monotonic() >= self._next_sweep:
            self._next_sweep = time.monotonic() + 1
            super()._clean_expired()  # type: ignore[misc]


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """Redis pub/sub, which lets sockets open while Redis is down and subscribes them later.

    Meanwhile the periodic check of each socket delivers what it missed, so games go on.
    """

    def _get_layer(self) -> Any:
        # channels-redis has no setting for the class of its connections.
        layer = super()._get_layer()
        if not isinstance(layer._shards[0], _ReconnectingConnection):
            layer._shards = [_ReconnectingConnection(shard.host, layer) for shard in layer._shards]
        return layer


class _Publisher:
    """Messages that wait together share a round trip, on a connection that does nothing else."""

    def __init__(self, host: dict[str, Any]) -> None:
        # redis-py's own timeout costs a task for each write.
        self._connection = create_pool(host | {"socket_timeout": None}).make_connection()
        self._lock = asyncio.Lock()
        self._queue: list[tuple[str, str, bytes]] = []

    async def publish(self, channel: str, message: bytes) -> None:
        """Publish a message. If a shared trip fails, only the caller who made it gets the error."""
        self._queue.append(("PUBLISH", channel, message))
        async with self._lock:
            commands, self._queue = self._queue, []
            if commands:
                try:
                    await self._send(commands)
                except RedisConnectionError:
                    # Redis may be back from a restart. An event that comes twice does no harm.
                    await self._send(commands)

    async def close(self) -> None:
        await self._connection.disconnect(nowait=True)

    async def _send(self, commands: list[tuple[str, str, bytes]]) -> None:
        try:
            async with asyncio.timeout(PUBLISH_SECONDS):
                await self._connection.send_packed_command(self._connection.pack_commands(commands))
                for _ in commands:
                    await self._connection.read_response()
        except BaseException:
            await self.close()  # or the next trip would read this one's answers
            raise


class _ReconnectingConnection(RedisSingleShardConnection):  # type: ignore[misc]
    """The stock one raises while Redis is down, and publishes one message a round trip."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._owed: set[str] = set()
        self._publisher = _Publisher(self.host)

    async def publish(self, channel: str, message: bytes) -> None:
        await self._publisher.publish(channel, message)

    async def flush(self) -> None:
        await self._publisher.close()
        await super().flush()

    async def subscribe(self, channel: str) -> None:
        try:
            await super().subscribe(channel)
        except RedisError:
            self._owed.add(channel)

    async def unsubscribe(self, channel: str) -> None:
        self._owed.discard(channel)
        with suppress(RedisError):
            await super().unsubscribe(channel)

    async def _do_receiving(self) -> None:
        # The stock loop, but it makes up the owed subscriptions and logs an outage in one line.
        while True:
            try:
                for channel in list(self._owed):
                    await super().subscribe(channel)
                    self._owed.discard(channel)
                if self._pubsub.subscribed:
                    self._receive_message(await self._pubsub.get_message(True, timeout=0.1))
                else:
                    await asyncio.sleep(0.1)
            except (RedisError, OSError) as error:
                logger.warning("Redis cannot be reached: %s", error)
                await asyncio.sleep(1)
