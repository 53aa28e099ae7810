"""A program's seat in one game on the site."""

import asyncio
import logging
import random
import time
from collections.abc import Callable
from contextlib import aclosing, suppress

from games.ai.match.interface import Entrant, ForfeitError, Player, StartError
from games.engine import Move, Position, Variant
from lobby.bots.client.link import (
    PASSING_REFUSALS,
    RETRY_SECONDS,
    Link,
    Message,
    RefusedError,
    Site,
)

logger = logging.getLogger(__name__)

#: For a move in a game with no clock.
UNTIMED_SECONDS = 120
#: How long it stays after a person's game, in case they want a rematch.
REMATCH_SECONDS = 120
#: Before it resigns a game that it cannot follow, another copy of the bot may show that it can.
HANDOVER_SECONDS = 15


class Seat:
    def __init__(
        self, site: Site, entrant: Entrant, game_id: str, on_end: Callable[[bool], None]
    ) -> None:
        """`on_end` is told whether the program forfeited the game."""
        self._on_end, self._has_forfeited = on_end, False
        self._link, self._entrant = Link(site, f"/ws/play/{game_id}/"), entrant
        self._page = site.url.with_path(f"/play/{game_id}/")
        self._side, self._is_behind = "", False
        self._game: Message = {}
        self._player: Player | None = None
        #: The moves that `_thinking` answers. Its result is the request to send.
        self._asked: list[str] | None = None
        self._thinking: asyncio.Task[Message] | None = None
        self._sending: asyncio.Task[None] | None = None

    @property
    def is_over(self) -> bool:
        return bool(self._game.get("reason"))

    @property
    def awaits_rematch(self) -> bool:
        return self.is_over and not (self._game["ladder"] or self._game["rematch"])

    async def play(self) -> None:
        """Until the game is over, and a rematch has begun or is no longer likely."""
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(None) as self._stay, asyncio.TaskGroup() as self._tasks:
                    await self._follow()
        finally:
            self._close_player()

    async def resign(self) -> None:
        if self._game and not self.is_over:
            await self._link.send("resign")

    async def _follow(self) -> None:
        try:
            async with aclosing(self._link.messages()) as messages:
                async for message in messages:
                    if not await self._handle(message):
                        break
        except RefusedError as error:  # if it is the bot that is refused, so is its lobby socket
            logger.warning("%s: %s", self._page, error)
        self._stop_thinking()

    async def _handle(self, message: Message) -> bool:
        """Whether to stay."""
        match message:
            case {"type": "welcome", "seats": [side], "game": game}:
                if not self._game:
                    opponent = game[_other(side)]["name"]
                    logger.info("Playing %s against %s: %s", side.upper(), opponent, self._page)
                self._side = side
            case {"type": "snapshot"} if message["version"] >= self._game["version"]:
                game = message
            case {"type": "refused", "code": code} if self._game:
                # The site counts a refusal's game as sent, so no snapshot will repeat it.
                game, request = message.get("game") or self._game, message.get("request")
                if code in PASSING_REFUSALS or request == "abort":
                    await asyncio.sleep(RETRY_SECONDS)
                elif request == "accept" and game["offer_by"]:  # it is playing someone else
                    self._game = game
                    await self._link.send("decline", number=game["offer_number"])
                    return True
                elif game["version"] <= self._game["version"]:
                    return True
            case _:
                return True
        self._game = game
        if self.is_over:
            return await self._after_the_game()
        if game["offer_by"] == _other(self._side):
            await self._link.send("decline", number=game["offer_number"])
        if game["moves"] != self._asked:
            self._stop_thinking()
            if "xo"[len(game["moves"]) % 2] == self._side:
                self._asked = game["moves"]
                self._thinking = self._tasks.create_task(self._think(game))
        if self._sending:
            self._sending.cancel()
        self._sending = self._tasks.create_task(
            self._send_answer(self._thinking) if self._thinking else self._abort_if_deserted(game)
        )
        return True

    async def _after_the_game(self) -> bool:
        game, opponent = self._game, _other(self._side)
        if self._stay.when() is None:
            self._stay.reschedule(asyncio.get_running_loop().time() + REMATCH_SECONDS)
            self._stop_thinking()
            self._close_player()
            logger.info("%s: %s", _result_of(game, self._side), self._page)
            self._on_end(self._has_forfeited)
        if game["offer_by"] == opponent:
            await self._link.send("accept", kind="rematch", number=game["offer_number"])
        return self.awaits_rematch

    async def _think(self, game: Message) -> Message:
        variant, began = Variant(game["variant"]), time.monotonic()
        position = Position(variant).play(*game["moves"])
        clock_ms = game["abort_in_ms"] or game[self._side]["clock_ms"]
        seconds = UNTIMED_SECONDS if clock_ms is None else clock_ms / 1000
        try:
            self._player = self._player or self._entrant.start(variant, random.getrandbits(64))
            moves = list(map(Move.parse, game["moves"]))
            move = await asyncio.to_thread(self._player.move, position, moves, seconds)
        except ForfeitError as error:
            log = "".join(f"\n    {line}" for line in error.log)
            logger.warning("The program forfeits by %s%s", error, log and f"\n  Its log ends:{log}")
            self._has_forfeited = True
            return {"type": "resign"}
        except StartError as error:
            logger.warning("The program forfeits: %s", error)
            self._has_forfeited = True
            return {"type": "resign"}
        except ValueError as error:
            if not self._is_behind:
                self._is_behind = True
                logger.warning(
                    "The program cannot go on: %s. It resigns, unless another copy is playing.",
                    error,
                )
            await asyncio.sleep(HANDOVER_SECONDS)
            return {"type": "resign"}
        think_ms = round(1000 * (time.monotonic() - began))
        return {"type": "move", "move": str(move), "ply": len(moves), "think_ms": think_ms}

    async def _send_answer(self, thinking: asyncio.Task[Message]) -> None:
        """Send it once it is ready, or again, since the site ignores a move that it already has."""
        request = dict(await asyncio.shield(thinking))
        await self._link.send(request.pop("type"), **request)

    async def _abort_if_deserted(self, game: Message) -> None:
        """Or a person who left a game with no clock would keep the bot from all others for ever."""
        waits = game[_other(self._side)]["claimable_in_ms"], game["stalled_in_ms"]
        if not game["ladder"] and (due := [wait for wait in waits if wait is not None]):
            await asyncio.sleep(min(due) / 1000)
            await self._link.send("abort")

    def _stop_thinking(self) -> None:
        if self._sending:
            self._sending.cancel()
        if self._thinking and self._thinking.cancel():
            self._close_player()  # which ends its thread's wait
        self._asked = self._thinking = None

    def _close_player(self) -> None:
        if player := self._player:
            self._player = None
            asyncio.get_running_loop().run_in_executor(None, player.close)  # it may wait


def _other(side: str) -> str:
    return "o" if side == "x" else "x"


def _result_of(game: Message, side: str) -> str:
    outcome = {side: "Won", _other(side): "Lost", "draw": "Drew"}.get(game["result"], "No result")
    said, seat = f"{outcome} ({game['reason']})", game[side]
    if (change := seat["rating_change"]) is None:
        return said
    return f"{said}, now rated {int(seat['rating'].rstrip('?')) + change} ({change:+})"
