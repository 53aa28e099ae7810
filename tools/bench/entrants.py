"""Simulated hosts and players of a tournament, who use its forms and sockets as its pages do."""

import asyncio
import random
from contextlib import aclosing
from http.client import HTTPException

from websockets import WebSocketException

from games.engine import Position
from tests.visitor import Visitor

LOST_LINK = (OSError, HTTPException, WebSocketException)


class Entrant(Visitor):
    """It turns to the next of `urls` whenever one fails it."""

    def __init__(self, urls, path, seed):
        self.rng, self.urls, self.path = random.Random(seed), urls, path
        super().__init__(urls[seed % len(urls)])
        self.token = None

    async def press(self, do, **fields):
        self.token = self.token or await asyncio.to_thread(self.token_from, "/tournaments/")
        return await asyncio.to_thread(self.fetch, self.path, {"do": do, **fields, **self.token})

    async def persist(self, step):
        while True:
            try:
                return await step()
            except LOST_LINK:
                self.url = self.urls[(self.urls.index(self.url) + 1) % len(self.urls)]
                await asyncio.sleep(0.2)

    async def next_game(self):
        async with aclosing(await self.open(f"/ws{self.path}1/")) as line:
            while True:
                own = (await line.receive()).get("own")
                if own and own["game"]:
                    return own["game"]

    async def play(self, game_id, plies, seconds_a_move=0, ending="resign"):
        """Random moves. Whoever is to move after `plies` ends it."""
        async with aclosing(await self.open(f"/ws/play/{game_id}/")) as line:
            welcome = await line.next("welcome")
            game, answered = welcome["game"], None
            while not game["reason"]:
                ply = len(game["moves"])
                if game["offer"] and game["offer_by"] not in welcome["seats"]:
                    await line.send("accept", kind="draw")
                elif "xo"[ply % 2] in welcome["seats"] and answered != ply and not game["offer"]:
                    answered = ply
                    await asyncio.sleep(seconds_a_move)
                    if ply >= plies:
                        await line.send(ending, **{"kind": "draw"} if ending == "offer" else {})
                    else:
                        move = self.rng.choice(Position().play(*game["moves"]).legal_moves)
                        await line.send("move", move=str(move), ply=ply)
                message = await line.receive()
                if message["type"] == "refused":
                    answered, game = None, message.get("game", game)
                elif message["type"] == "snapshot":
                    game = message


async def host_a_tournament(urls):
    host = Entrant(urls, "/tournaments/", 0)
    host.path = (await host.press("host")).url.removeprefix(host.url)
    return host
