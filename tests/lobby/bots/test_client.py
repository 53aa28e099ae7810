"""`cave bot` against a scripted site on loopback, for events that a real one seldom has."""

import asyncio
import logging
from contextlib import asynccontextmanager

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Loopback

from games.ai.match.players import parse_player
from games.engine import Variant
from lobby.bots.client import bot, link, seat

PATIENCE = 30


def game(version, moves="", *, person=(), **changes):
    """A snapshot in which the bot is X."""
    side = {"name": "Ann", "clock_ms": None, "claimable_in_ms": None, "rating_change": None}
    nothing = ("reason", "result", "rematch", "offer_by", "abort_in_ms", "stalled_in_ms")
    return dict.fromkeys(nothing) | {
        "type": "snapshot",
        "version": version,
        "variant": "standard",
        "moves": moves.split(),
        "ladder": False,
        "x": side,
        "o": side | dict(person),
        **changes,
    }


def state(*live):
    games = [{"id": game_id} for game_id in live]
    return {"type": "state", "me": {"name": "Toe"}, "live_games": games, "challenges": []}


@asynccontextmanager
async def running():
    """The bot's view of the site, and a function that gives the next socket that it opens."""
    opened, is_over = asyncio.Queue(), asyncio.Event()

    async def serve(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        opened.put_nowait(socket)
        await is_over.wait()
        return socket

    app = web.Application()
    app.router.add_get("/{path:.*}", serve)
    async with Loopback(app) as server, aiohttp.ClientSession() as session:
        site = link.Site(session, server.make_url("/"))
        toe = bot.Bot(site, parse_player("random"), tuple(Variant), ladder=True)
        async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as tasks:
            task = tasks.create_task(toe.run())
            try:
                yield site, opened.get
            finally:
                is_over.set()
                task.cancel()


@asynccontextmanager
async def seated(first):
    async with running() as (_site, next_socket):
        await (await next_socket()).send_json(state("game"))
        table = await next_socket()
        await table.send_json({"type": "welcome", "seats": ["x"], "game": first})
        yield table


@pytest.fixture(autouse=True)
def _retry_at_once(monkeypatch):
    for module in bot, seat:
        monkeypatch.setattr(module, "RETRY_SECONDS", 0)


async def test_it_answers_a_move_that_came_only_in_a_refusal():
    async with seated(game(1, "e5")) as table:
        refusal = {"type": "refused", "code": "repeated", "request": "move"}
        await table.send_json(refusal | {"game": game(2, "e5 e1")})
        assert (await table.receive_json())["ply"] == 2


@pytest.mark.parametrize("why", [{"person": {"claimable_in_ms": 0}}, {"stalled_in_ms": 0}])
async def test_it_calls_off_a_game_that_a_person_has_left_or_stalled(why):
    async with seated(game(3, "e5 e1 a5", **why)) as table:
        assert await table.receive_json() == {"type": "abort"}
        await table.send_json({"type": "refused", "code": "stale", "request": "abort"})
        assert await table.receive_json() == {"type": "abort"}


async def test_it_declines_a_rematch_that_it_is_not_free_for():
    over = game(9, "e5 e1", reason="resignation", result="x", offer_by="o", offer_number=1)
    async with seated(over) as table:
        assert (await table.receive_json())["type"] == "accept"
        refusal = {"type": "refused", "code": "already-playing", "request": "accept"}
        await table.send_json(refusal | {"game": over})
        assert await table.receive_json() == {"type": "decline", "number": 1}


async def test_it_slows_down_for_a_site_that_allows_fewer_messages():
    async with running() as (site, next_socket):
        lobby = await next_socket()
        await lobby.receive_json()
        await lobby.send_json({"type": "refused", "code": "too-fast"})
        assert (await lobby.receive_json())["type"] == "bot-ready"
        assert site.gap_seconds == 2 * link.SHORTEST_GAP_SECONDS


async def test_it_says_once_why_no_ladder_game_comes(monkeypatch, caplog):
    monkeypatch.setattr(bot, "IDLE_SECONDS", 0)
    caplog.set_level(logging.INFO, "lobby.bots")
    async with running() as (_site, next_socket):
        lobby = await next_socket()
        await lobby.receive_json()
        beat, answered = {"type": "beat"}, {"type": "refused", "code": "try-again"}
        for message in state(), beat, beat, answered:
            await lobby.send_json(message)
        await lobby.receive_json()
    assert caplog.text.count("Waiting for the next ladder game") == 1
