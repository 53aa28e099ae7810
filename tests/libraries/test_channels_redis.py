"""What RedisLayer relies on in channels-redis. tests/cave/test_layers.py covers its publishing."""

import asyncio

import pytest
from channels_redis.pubsub import RedisPubSubChannelLayer, RedisSingleShardConnection
from redis import RedisError

from cave.server.layers import RedisLayer
from tests.libraries.fingerprint import assert_unchanged
from tests.services import Redis, wait_until
from tests.sockets import PATIENCE


@pytest.fixture
def broker():
    with Redis() as running:
        yield running


def test_the_connection_that_we_half_replace_is_unchanged():
    # All of it: the methods that we replace share private state with those that we keep.
    assert_unchanged(
        RedisSingleShardConnection, "0ce4f9075e39", replaced_by="_ReconnectingConnection"
    )


@pytest.mark.services
async def test_the_stock_layer_still_gives_no_channel_while_redis_is_down(broker):
    broker.stop()
    layer = RedisPubSubChannelLayer(hosts=[broker.url])
    with pytest.raises(RedisError):
        await layer.new_channel()
    await layer.flush()


@pytest.mark.services
async def test_ours_gives_one_and_subscribes_it_when_redis_is_back(broker):
    broker.stop()
    layer = RedisLayer(hosts=[broker.url])
    channel = await layer.new_channel()
    await layer.group_add("game", channel)
    await layer.group_add("left", channel)
    await layer.group_discard("left", channel)

    broker.start()
    await asyncio.to_thread(wait_until, lambda: len(broker.ask("PUBSUB CHANNELS")) >= 2, PATIENCE)
    await layer.group_send("game", {"type": "moved"})
    assert await asyncio.wait_for(layer.receive(channel), PATIENCE) == {"type": "moved"}
    assert len(broker.ask("PUBSUB CHANNELS")) == 2
    await layer.flush()
