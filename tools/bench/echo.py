"""The ceiling for the benchmark: daphne and a consumer that does nothing but answer."""

import gc
import sys

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from daphne.server import Server
from django.conf import settings


class Echo(AsyncWebsocketConsumer):
    async def dispatch(self, message):
        # Channels would visit its database thread first, which would flatter the site.
        await getattr(self, get_handler_name(message))(message)

    async def receive(self, text_data=None, bytes_data=None):
        await self.send(text_data)


if __name__ == "__main__":
    settings.configure()
    gc.freeze()
    Server(Echo.as_asgi(), [f"tcp:port={sys.argv[1]}:interface=127.0.0.1:backlog=1024"]).run()
