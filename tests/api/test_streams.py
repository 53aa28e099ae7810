"""Paging, and how a stream is sent."""

import asyncio
import json
import re
import zlib
from io import BytesIO

import pytest
from django.db import OperationalError

from accounts.api import players
from cave.server.requests import WellFormedOnly
from games.api import streams
from games.api.streams import BATCH
from games.models import Game
from lobby.models import Pairing
from tests.accounts.factories import won_online
from tests.api.schema import ROOT, ask
from tests.cave.test_long_histories import LONG_AGO, add_games, counting_steps, on_sqlite
from tests.factories import bot, guest
from tests.lobby.tournaments.factories import running
from tests.server import PROJECT
from tests.sockets import db

pytestmark = pytest.mark.django_db


def add_online_games(player, count, **fields):
    rival = guest()
    seats = {"x_id": player.pk, "o_id": rival.pk, "mode": "online", "computer_side": ""}
    add_games(player, count, [rival.pk], level=None, **seats | fields)


def players_list(count, **fields):
    """Its address, its games in order, and a way to add one."""
    add_online_games(player := bot(f"Bot {count}"), count, **fields)
    games = list(Game.objects.latest_first().values_list("pk", flat=True))
    return f"players/{player.pk}/games/", games, lambda: won_online(player, guest())


def tournaments_list(count, **fields):
    tournament = running(guest("Ann"), guest("Bob"))
    x, o = tournament.entries.all()
    add_online_games(x.player, count, **fields)
    games = list(Game.objects.of(x.player_id).values_list("pk", flat=True))

    def enter(*ids):
        rows = (Pairing(tournament=tournament, x=x, o=o, game_id=one, is_over=True) for one in ids)
        Pairing.objects.bulk_create(rows)

    enter(*games)
    path = f"tournaments/{tournament.pk}/games/"
    return path, games[::-1], lambda: enter(won_online(guest(), guest()).pk)


each_list = pytest.mark.parametrize("make", [players_list, tournaments_list])


@each_list
def test_pages_have_every_game_once_while_new_ones_come(client, make):
    path, games, add_one = make(7, finished_at=LONG_AGO)  # with one date, the id must decide
    pages = [ask(client, path, limit=3, before="")]
    while len(pages[-1]) == 3:
        add_one()
        pages.append(ask(client, path, limit=3, before=pages[-1][-1]["cursor"]))
    assert [[game["id"] for game in page] for page in pages] == [games[:3], games[3:6], games[6:]]


@each_list
def test_a_page_comes_in_batches_that_take_a_few_queries_each(
    client, make, django_assert_max_num_queries
):
    path, games, _add_one = make(2 * BATCH + 10)
    with django_assert_max_num_queries(15):
        chunks = list(client.get(ROOT + path, {"limit": 2 * BATCH + 1}))
    assert [chunk.count(b"\n") for chunk in chunks] == [BATCH, BATCH, 1]
    assert [json.loads(line)["id"] for line in b"".join(chunks).splitlines()] == games[:-9]


@on_sqlite
@each_list
def test_a_page_costs_the_same_however_deep_it_is_in_however_long_a_list(client, make):
    def steps_of(path, before=""):
        with counting_steps() as steps:
            assert len(ask(client, path, limit=5, before=before)) == 5
        return len(steps)

    in_a_short_one = steps_of(make(10)[0])
    path, _games, _add_one = make(many := streams.MOST_LINES)
    deep = json.loads(client.get(ROOT + path).getvalue().splitlines()[-10])["cursor"]
    assert max(steps_of(path), steps_of(path, deep)) < in_a_short_one + many


def test_a_stream_that_breaks_off_ends_in_a_refusal(client, monkeypatch, caplog):
    def fail_past_the_first(player, *, before, **options):
        if before:
            raise OperationalError
        return history_page(player, before=before, **options)

    path, _games, _add_one = players_list(3)
    history_page = players.history_page
    monkeypatch.setattr(players, "history_page", fail_past_the_first)
    for module in players, streams:
        monkeypatch.setattr(module, "BATCH", 2)
    assert [line.get("refused") for line in ask(client, path)] == [None, None, "try-again"]
    assert "A stream broke off" in caplog.text


def test_the_manuals_example_reads_a_whole_list(client):
    (example,) = re.findall(
        "```python(.*?)```", (PROJECT / "docs/building/api.md").read_text(), re.S
    )
    path, games, _add_one = players_list(4)
    exec(example, names := {})
    names["urlopen"] = lambda address: BytesIO(client.get(address).getvalue())
    found = names["games_of"]("", int(path.split("/")[1]), limit=2)
    assert [game["id"] for game in found] == games


@pytest.mark.django_db(transaction=True)
class TestUnderAsgi:
    async def fetch(self, path, on_chunk, headers=()):
        scope = {"type": "http", "method": "GET", "path": ROOT + path, "query_string": b""}
        scope["headers"] = [(b"host", b"localhost"), *headers]
        received = asyncio.Queue()
        received.put_nowait({"type": "http.request"})

        async def send(message):
            if message.get("body"):
                await on_chunk(message["body"])

        await WellFormedOnly()(scope, received.get, send)

    async def test_a_batch_is_read_only_once_the_last_has_been_sent(self):
        path, games, _add_one = await db(players_list, BATCH + 5)
        counts = []

        async def delete_the_oldest(chunk):
            counts.append(chunk.count(b"\n"))
            await db(Game.objects.filter(pk=games[-1]).delete)

        await self.fetch(path, delete_the_oldest)
        assert sum(counts) == len(games) - 1

    async def test_gzip_makes_one_file_of_all_the_batches(self):
        path, games, _add_one = await db(players_list, BATCH + 5)
        first_file, text = zlib.decompressobj(wbits=31), []

        async def unpack(chunk):
            text.append(first_file.decompress(chunk))

        await self.fetch(path, unpack, [(b"accept-encoding", b"gzip")])
        assert b"".join(text).count(b"\n") == len(games)
