"""Keeps this process's pages up to date, sharing each read among all the pages that need it."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from channels.db import database_sync_to_async
from django.utils import timezone

from lobby.base.events import LineEvent
from lobby.challenges.queries import OpenOffer, offers_for, read_offers
from lobby.page.queries.state import Summary, Viewer, read_summaries, with_lines
from lobby.presence.queries.roster import Viewpoint, WhoIsOnline
from lobby.protocol import Offers, Person, State

#: The sweeper reads who is online every second while anyone is looking. An older list is stale.
ONLINE_GOOD_FOR_SECONDS = 2


@dataclass(eq=False)
class Subscriber:
    """One open page, and what it was last sent."""

    viewer: Viewer
    language: str
    send: Callable[[str], Awaitable[None]]
    shows_roster: bool
    search: str = ""
    summary: Summary | None = None
    roster: str = ""
    #: Each offer that it shows, by its id and its maker.
    offers: tuple[tuple[str, Person], ...] = ()


class Feed:
    def __init__(self) -> None:
        # Held from a read until it is sent, so that nothing older overtakes something newer.
        self._lock = asyncio.Lock()
        self._stale: set[Subscriber] = set()
        self._online = WhoIsOnline([], [])
        self._offers: list[OpenOffer] = []
        self._online_stale_at = 0.0

    async def refresh(self, *pages: Subscriber) -> None:
        """Send each page its state if that has changed. Callers who wait together share a read."""
        self._stale.update(pages)
        async with self._lock:
            if self._stale.isdisjoint(pages):
                return
            batch, self._stale = self._stale, set()
            try:
                changes = await _read_changes(batch)
            except BaseException:
                self._stale |= batch - set(pages)  # their own callers will try for themselves
                raise
            for page, summary, state in changes:
                page.summary = summary
                await page.send(state.encode(page.language))
            await self.send_rosters(*(page for page, _, _ in changes))

    async def resend(self, page: Subscriber) -> None:
        async with self._lock:
            page.summary, page.roster = None, ""
        await self.refresh(page)

    async def deliver(self, page: Subscriber, line: LineEvent) -> None:
        """Pass a chat line on, or the whole state if the page has missed something before it."""
        async with self._lock:
            if (summary := page.summary) and line["chat"] in summary.newest_lines:
                newest = summary.newest_lines[line["chat"]]
                if newest == line["previous"]:
                    newest = summary.newest_lines[line["chat"]] = line["id"]
                    if line["author"] not in summary.silenced:
                        await page.send(line["encoded"])
                if newest >= line["id"]:
                    return
        await self.refresh(page)

    async def read_who_is_online(self) -> None:
        online = await database_sync_to_async(WhoIsOnline.read)()
        self._offers = await database_sync_to_async(read_offers)(timezone.now())
        self._online_stale_at = time.monotonic() + ONLINE_GOOD_FOR_SECONDS
        if not online.same_as(self._online):  # else keep the texts that the old one has made
            self._online = online

    async def send_rosters(self, *pages: Subscriber) -> None:
        for page in pages:
            if not page.shows_roster:
                continue
            if time.monotonic() > self._online_stale_at:
                await self.read_who_is_online()
            if page.summary:
                viewpoint = page.summary.viewpoint
                if page.search:
                    viewpoint = replace(viewpoint, search=page.search)
                roster = self._online.encoded_for(page.viewer.player_id, viewpoint)
                if roster != page.roster:
                    page.roster = roster
                    await page.send(roster)
                await self._send_offers(page, viewpoint)

    async def _send_offers(self, page: Subscriber, viewpoint: Viewpoint) -> None:
        offers = offers_for(page.viewer.player_id, viewpoint, self._offers)
        shown = tuple((offer.id, offer.player) for offer in offers)
        if shown != page.offers:
            page.offers = shown
            await page.send(Offers(offers).encode(page.language))


def feed() -> Feed:
    return _feed_of(asyncio.get_running_loop())


@lru_cache(maxsize=1)
def _feed_of(loop: asyncio.AbstractEventLoop) -> Feed:
    return Feed()  # its lock belongs to one loop


@database_sync_to_async
def _read_changes(pages: set[Subscriber]) -> list[tuple[Subscriber, Summary, State]]:
    summaries = read_summaries({page.viewer for page in pages}, timezone.now())
    changed = {
        # Two tabs can share a summary, but each follows the chat at its own pace.
        page: replace(summary, newest_lines=dict(summary.newest_lines))
        for page in pages
        if (summary := summaries.get(page.viewer)) and summary != page.summary
    }
    return list(zip(changed, changed.values(), with_lines(changed.values()), strict=True))
