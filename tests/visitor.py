"""A guest with no browser: real HTTP and real sockets to a running server."""

import asyncio
import json
import re
import urllib.parse
import urllib.request
from contextlib import aclosing
from http.cookiejar import CookieJar

from requests.cookies import create_cookie
from websockets.asyncio.client import connect

PATIENCE = 60


class OpenSocket:
    """An open socket."""

    def __init__(self, connection):
        self.connection = connection

    async def send(self, kind, /, **fields):
        await self.connection.send(json.dumps({"type": kind, **fields}))

    async def receive(self):
        async with asyncio.timeout(PATIENCE):
            return json.loads(await self.connection.recv())

    async def next(self, kind, where=lambda message: True):
        async with asyncio.timeout(PATIENCE):
            while True:
                message = await self.receive()
                if message["type"] == kind and where(message):
                    return message
                assert message["type"] != "refused", message

    async def do(self, kind, /, **fields):
        """Make a request of the lobby, and return what it made."""
        await self.send(kind, **fields)
        return (await self.next("done")).get("subject")

    async def see(self, moves):
        return await self.next("snapshot", lambda snapshot: snapshot["moves"] == moves.split())

    async def aclose(self):
        await self.connection.close()


class Visitor:
    def __init__(self, url, tls=None):
        self.url, self.tls, self.cookies = url, tls, CookieJar()
        self._http = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPCookieProcessor(self.cookies),
            urllib.request.HTTPSHandler(context=tls),
        )

    @classmethod
    async def guest(cls, url, tls=None):
        visitor = cls(url, tls)
        await asyncio.to_thread(visitor.fetch, "/lobby/")
        return visitor

    @classmethod
    def returning(cls, url, session_key):
        visitor = cls(url)
        visitor.cookies.set_cookie(create_cookie("sessionid", session_key))
        return visitor

    def prepare(self, path, form=None, headers=()):
        data = form and urllib.parse.urlencode(form).encode()
        return urllib.request.Request(self.url + path, data, {"Origin": self.url, **dict(headers)})

    def send(self, request, patience=PATIENCE):
        with self._http.open(request, timeout=patience) as response:
            response.body = response.read()
            return response

    def fetch(self, path, form=None, headers=()):
        return self.send(self.prepare(path, form, headers))

    def token_from(self, path):
        token = re.search(rb'csrfmiddlewaretoken" value="(\w+)', self.fetch(path).body)[1].decode()
        return {"csrfmiddlewaretoken": token}

    def submit(self, path, form):
        """Open a page, and send its form."""
        return self.fetch(path, form | self.token_from(path))

    async def open(self, path, url=None, headers=()):
        """Open a socket, to another process of the same site if `url` is given."""
        url = url or self.url
        cookies = "; ".join(f"{c.name}={c.value}" for c in self.cookies)
        connection = await connect(
            url.replace("http", "ws", 1) + path,
            origin=url,
            additional_headers={"Cookie": cookies, **dict(headers)},
            ssl=self.tls,
            proxy=None,
            compression=None,
            ping_interval=None,
            open_timeout=PATIENCE,
            max_queue=None,
        )
        return OpenSocket(connection)

    async def lobby(self, game_id=None):
        line = await self.open(f"/ws/lobby/{game_id}/" if game_id else "/ws/lobby/")
        line.state = await line.next("state")
        return line

    async def table(self, game_id, url=None):
        line = await self.open(f"/ws/play/{game_id}/", url)
        line.game = (await line.next("welcome"))["game"]
        return line

    def start_computer_game(self, level, side="x"):
        form = {"mode": "computer", "level": level, "side": side, "variant": "standard"}
        return self.fetch("/play/", form | self.token_from("/")).url.split("/")[-2]


async def start_online_game(x, o, clock="10+5"):
    """Two visitors meet through an invitation. Returns the game's id."""
    async with aclosing(await x.lobby()) as host, aclosing(await o.lobby()) as friend:
        invitation = await host.do("invite", terms={"side": "x", "clock": clock})
        await friend.send("accept", challenge=invitation)
        return (await host.next("state", lambda state: state["live_games"]))["live_games"][0]["id"]
