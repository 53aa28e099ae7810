"""A program in the site's lobby: it answers challenges, and takes its seat in each game."""

import asyncio
import logging
import time
from contextlib import aclosing

from games.ai.match.interface import Entrant
from games.engine import Variant
from lobby.bots.client.link import PASSING_REFUSALS, RETRY_SECONDS, Link, Message, Site, StopError
from lobby.bots.client.seat import Seat

logger = logging.getLogger(__name__)

#: A program that forfeits so many games in a row is broken, and would only lose more.
MOST_FORFEITS = 3
#: After so long with no game, one that seeks ladder games says why that may be.
IDLE_SECONDS = 30


class Bot:
    def __init__(
        self, site: Site, entrant: Entrant, variants: tuple[Variant, ...], *, ladder: bool
    ) -> None:
        self._site, self._entrant, self._variants, self._ladder = site, entrant, variants, ladder
        self._link = Link(site, "/ws/calls/")
        self._seats: dict[str, tuple[Seat, asyncio.Task[None]]] = {}
        self._answered: set[str] = set()
        self._is_greeted = False
        self._forfeits = 0
        #: None while it plays, and once it has said why it waits.
        self._idle_since: float | None = None

    async def run(self) -> None:
        """Until it is cancelled. Raises a group with a StopError."""
        async with asyncio.TaskGroup() as self._tasks, aclosing(self._link.messages()) as messages:
            async for message in messages:
                await self._handle(message)

    async def resign_all(self) -> None:
        await asyncio.gather(*(seat.resign() for seat, _task in self._seats.values()))

    async def _handle(self, message: Message) -> None:
        match message:
            case {"type": "opened"}:
                await self._begin()
            case {"type": "dropped"} if self._is_greeted:
                self._is_greeted = False
                logger.info("The link to the site has dropped. Trying again until it is back.")
            case {"type": "state"}:
                self._greet(message["me"]["name"])
                self._take_seats({game["id"] for game in message["live_games"]})
                await self._answer([one for one in message["challenges"] if _awaits_us(one)])
            case {"type": "beat"} if self._ladder:
                self._explain_waiting()
            case {"type": "refused", "code": code} if code in PASSING_REFUSALS:
                await asyncio.sleep(RETRY_SECONDS)
                await self._begin()
                await self._link.send("sync")
            case {"type": "refused", "request": request}:
                logger.info("The site refused to %s: %s", request, message["message"])

    async def _begin(self) -> None:
        self._answered.clear()
        only = self._variants[0] if len(self._variants) == 1 else None
        await self._link.send("bot-ready", variant=only, ladder=self._ladder)

    def _greet(self, name: str) -> None:
        if not self._is_greeted:
            self._is_greeted = True
            wanted = "challenges and ladder games" if self._ladder else "challenges"
            variants = " and ".join(self._variants)
            logger.info("%s is online, and waits for %s in %s.", name, wanted, variants)

    def _explain_waiting(self) -> None:
        if self._idle_since is not None and time.monotonic() - self._idle_since >= IDLE_SECONDS:
            self._idle_since = None
            logger.info(
                "Waiting for the next ladder game. Bots take turns, and each gets only so many an "
                "hour (usually 20). Leave this running, and it will play on by itself."
            )

    def _take_seats(self, live: set[str]) -> None:
        self._idle_since = None if live else time.monotonic()
        for game_id in live - self._seats.keys():
            seat = Seat(self._site, self._entrant, game_id, self._count_game)
            self._seats[game_id] = seat, self._tasks.create_task(seat.play())
        waiting = [task for seat, task in self._seats.values() if seat.awaits_rematch]
        for task in waiting[:-1]:  # the site limits sockets, so only the last may ask for a rematch
            task.cancel()
        self._seats = {
            game_id: (seat, task)
            for game_id, (seat, task) in self._seats.items()
            if game_id in live or not task.done()
        }

    async def _answer(self, challenges: list[Message]) -> None:
        self._answered &= {challenge["id"] for challenge in challenges}
        for challenge in challenges:
            if challenge["id"] not in self._answered:
                self._answered.add(challenge["id"])
                can_play = challenge["variant"] in self._variants
                if not can_play:
                    name, variant = challenge["other"]["name"], challenge["variant"]
                    logger.info("Declining %s, who asked for %s.", name, variant)
                answer = "accept" if can_play else "decline"
                await self._link.send(answer, challenge=challenge["id"])

    def _count_game(self, is_forfeit: bool) -> None:
        self._forfeits = self._forfeits + 1 if is_forfeit else 0
        if self._forfeits >= MOST_FORFEITS:
            raise StopError(
                f"The program has forfeited {MOST_FORFEITS} games in a row. "
                "Find out why with `cave match`, and then start it again."
            )


def _awaits_us(challenge: Message) -> bool:
    return bool(challenge["incoming"] and not challenge["outcome"])
