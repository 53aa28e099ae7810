"""A player whose page reconnects and resends as the real one does, with the same waits."""

import asyncio
import json
from contextlib import suppress

from websockets import WebSocketException

ANSWER_SECONDS, SILENCE_SECONDS, OPENING_SECONDS, RETRY_SECONDS = 4, 13, 30, 1
FIRST_BACK_OFF, LONGEST_BACK_OFF = 0.25, 4
#: The pauses between so many come to 12 seconds at most.
TRIES_UNTIL_THE_PROXY_KNOWS = 6
THINKING_MS = 300, 1000


class Player:
    def __init__(self, visitor, side, ledger, urls, rng):
        self._visitor, self._side, self._ledger = visitor, side, ledger
        self._urls, self._rng = urls, rng
        self.game = {"moves": [], "version": -1, "reason": None}
        self._chosen = None
        self._thinking_about = None
        self._failures = 0

    async def play(self):
        """Until it is cancelled."""
        while True:
            with suppress(OSError, TimeoutError, WebSocketException):
                async with asyncio.timeout(ANSWER_SECONDS):
                    path = f"/ws/play/{self._ledger.game_id}/"
                    socket = await self._open_through_a_proxy(path)
                try:
                    await self._talk(socket.connection)
                finally:
                    socket.connection.transport.abort()
            back_off = min(LONGEST_BACK_OFF, FIRST_BACK_OFF * 2**self._failures)
            self._failures += 1
            await asyncio.sleep(back_off * self._rng.uniform(0.5, 1))

    async def _open_through_a_proxy(self, path):
        """It picks any process, and passes a dead one as late as docs/running/deploy.md allows."""
        url = self._rng.choice(self._urls)
        try:
            return await self._visitor.open(path, url)
        except ConnectionRefusedError:
            others = [other for other in self._urls if other != url]
            if not others or self._failures < TRIES_UNTIL_THE_PROXY_KNOWS:
                raise
            return await self._visitor.open(path, others[0])

    async def _talk(self, connection):
        loop, sent = asyncio.get_running_loop(), None
        give_up_at, may_send_at = loop.time() + OPENING_SECONDS, float("inf")
        while True:
            if self._chosen and self._chosen is not sent and loop.time() >= may_send_at:
                sent, give_up_at = self._chosen, loop.time() + ANSWER_SECONDS
                await connection.send(json.dumps(sent))
            try:
                async with asyncio.timeout(0.02):
                    message = json.loads(await connection.recv())
            except TimeoutError:
                if loop.time() > give_up_at:
                    raise
                continue
            self._failures, give_up_at = 0, loop.time() + SILENCE_SECONDS
            if message["type"] == "welcome":
                may_send_at = 0
            elif message["type"] == "refused" and message["code"] != "repeated":
                sent, may_send_at = None, loop.time() + RETRY_SECONDS
            if game := message if message["type"] == "snapshot" else message.get("game"):
                self._see(game, believed=message["type"] == "welcome")

    def _see(self, game, *, believed):
        ply = len(game["moves"])
        if believed and ply < len(self.game["moves"]):
            self._ledger.problems.append("a welcome lacked moves that had been acknowledged")
        if game["version"] < self.game["version"] and not believed:
            return
        self.game = game
        self._ledger.note(game)
        if self._chosen and self._chosen["ply"] < ply:
            self._chosen = None
        is_own_turn = "xo"[ply % 2] == self._side and ply < len(self._ledger.script)
        if is_own_turn and self._thinking_about != ply and not game["reason"]:
            self._thinking_about, think_ms = ply, self._rng.randint(*THINKING_MS)
            asyncio.get_running_loop().call_later(think_ms / 1000, self._choose, ply, think_ms)

    def _choose(self, ply, think_ms):
        self._ledger.thought_ms[ply] = think_ms
        move = self._ledger.script[ply]
        self._chosen = {"type": "move", "move": move, "ply": ply, "think_ms": think_ms}
