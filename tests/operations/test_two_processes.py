"""Two processes on PostgreSQL and Redis, with the opponents on different ones, and faults."""

import asyncio
import json
import time
from contextlib import AsyncExitStack, ExitStack, aclosing
from types import SimpleNamespace

import psycopg
import pytest

from cave.environment import redis_prefix
from lobby.base.events import lobby_group
from tests.server import Server
from tests.services import Postgres, Redis, wait_until
from tests.sockets import next_chat_lines
from tests.visitor import Visitor, start_online_game

pytestmark = [pytest.mark.services, pytest.mark.xdist_group("cluster")]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        postgres, broker = stack.enter_context(Postgres()), stack.enter_context(Redis())
        shared = {
            "DATABASE_URL": postgres.url,
            "REDIS_URL": broker.url,
            "CAVE_SECRET_KEY": "k" * 50,
        }
        first, second = (
            stack.enter_context(Server(tmp_path_factory.mktemp("process"), **shared))
            for _ in range(2)
        )
        yield SimpleNamespace(postgres=postgres, redis=broker, a=first, b=second, shared=shared)


@pytest.fixture
async def keep():
    async with AsyncExitStack() as stack:

        async def opened(opening):
            return await stack.enter_async_context(aclosing(await opening))

        yield opened


@pytest.fixture
async def game(cluster, keep):
    """A timed game two moves in, with X on process a and O on process b."""
    x, o = await Visitor.guest(cluster.a.url), await Visitor.guest(cluster.b.url)
    game_id = await start_online_game(x, o)
    x.seat, o.seat = await keep(x.table(game_id)), await keep(o.table(game_id))
    await x.seat.send("move", move="e5", ply=0)
    await o.seat.see("e5")
    await o.seat.send("move", move="e1", ply=1)
    await x.seat.see("e5 e1")
    return SimpleNamespace(id=game_id, x=x, o=o)


def sql(cluster, statement, *parameters):
    with psycopg.connect(cluster.postgres.url) as database:
        return database.execute(statement, parameters).fetchall()


def until(condition):
    return asyncio.to_thread(wait_until, condition)


async def expect_to_go_on(cluster, game, keep):
    """X sends a9 again, as a page does when unsure, and O answers. Each move counts once."""
    x, o = await keep(game.x.table(game.id, cluster.b.url)), await keep(game.o.table(game.id))
    for _ in range(2):
        await x.send("move", move="a9", ply=2)
    if o.game["moves"] == ["e5", "e1"]:
        await o.see("e5 e1 a9")
    await o.send("move", move="i1", ply=3)
    await o.see("e5 e1 a9 i1")
    stored = sql(cluster, "SELECT moves, reason FROM games_game WHERE id = %s", game.id)
    assert stored == [("e5 e1 a9 i1", "")]


async def test_presence_quick_match_chat_and_limits_hold_across_processes(cluster, keep):
    one, two = await Visitor.guest(cluster.a.url), await Visitor.guest(cluster.b.url)
    here, there = await keep(one.lobby()), await keep(two.lobby())
    other_id = there.state["me"]["id"]
    await here.next("roster", lambda roster: other_id in [p["id"] for p in roster["players"]])

    room = await here.do("create-room")
    await there.do("join-room", code=room)
    await here.do("say", chat=room, text="hello")
    assert [line["text"] for line in await next_chat_lines(there)] == ["hello"]

    await here.do("quick-match", terms={})
    await there.send("quick-match", terms={})
    states = [await line.next("state", lambda state: state["live_games"]) for line in (here, there)]
    assert states[0]["live_games"][0]["id"] == states[1]["live_games"][0]["id"]

    also_there = await keep(one.open("/ws/lobby/", cluster.b.url))
    codes = []
    for line in [here, also_there] * 6:
        await line.send("join-room", code="AAAAAA")
        codes.append((await line.next("refused"))["code"])
    assert codes[-2:] == ["limit", "limit"]
    assert "limit" not in codes[:10]


async def test_a_computer_reply_reaches_a_tab_on_another_process(cluster, keep):
    player = await Visitor.guest(cluster.a.url)
    game_id = player.start_computer_game(3)
    tab, other_tab = (
        await keep(player.table(game_id)),
        await keep(player.table(game_id, cluster.b.url)),
    )
    await tab.send("move", move="e5", ply=0)
    assert (await other_tab.next("snapshot", lambda s: len(s["moves"]) == 2))["version"] == 2


@pytest.mark.parametrize(
    ("difference", "advice"),
    [({"REDIS_URL": ""}, "same REDIS_URL"), ({"CAVE_SECRET_KEY": ""}, "same CAVE_SECRET_KEY")],
)
def test_a_process_that_cannot_work_with_the_others_stops(cluster, tmp_path, difference, advice):
    result = Server(tmp_path, **cluster.shared | difference).run("serve", "--port", "0")
    assert result.returncode == 1
    assert advice in result.stderr


async def test_a_back_up_taken_during_play_restores_whole(cluster, game):
    postgres = cluster.postgres
    login = "--host=127.0.0.1", f"--port={postgres.port}", "--username=cave"
    postgres.run("pg_dump", *login, "--format=custom", "--file=cave.dump", "postgres")
    postgres.run("createdb", *login, "restored")
    for _ in "into an empty database", "over a full one":
        postgres.run(
            "pg_restore", *login, "--dbname=restored", "--clean", "--if-exists", "cave.dump"
        )
    with psycopg.connect(postgres.url, dbname="restored") as copy:
        stored = copy.execute("SELECT moves FROM games_game WHERE id = %s", [game.id]).fetchall()
    assert stored == [("e5 e1",)]


async def test_killing_the_movers_process_costs_no_time_and_leaves_no_ghost(cluster, game, keep):
    watcher = await keep(game.o.lobby())
    ghost = sql(cluster, "SELECT x_id FROM games_game WHERE id = %s", game.id)[0][0]
    # Less time than it takes to notice the death, so only the give-back can save the game.
    sql(
        cluster,
        """UPDATE games_game SET x_ms = 7000, turn_started_at = now(), version = version + 1,
           deadline = now() + interval '7.5 seconds' WHERE id = %s RETURNING id""",
        game.id,
    )
    cluster.a.stop(kill=True)
    try:
        snapshot = await game.o.seat.next("snapshot", lambda s: s["given_back_ms"] or s["reason"])
        assert snapshot["reason"] is None
        await watcher.next("roster", lambda r: ghost not in [p["id"] for p in r["players"]])
        await expect_to_go_on(cluster, game, keep)
    finally:
        cluster.a.start()


async def test_games_go_on_through_a_redis_restart(cluster, game, keep):
    cluster.redis.stop()
    try:
        assert not await asyncio.to_thread(cluster.a.is_healthy)
        await game.x.seat.send("move", move="a9", ply=2)
        await game.x.seat.see("e5 e1 a9")
        await game.o.seat.see("e5 e1 a9")
        latecomer = await keep(game.o.lobby())
    finally:
        cluster.redis.start()
    await until(lambda: cluster.a.is_healthy() and cluster.b.is_healthy())
    await expect_to_go_on(cluster, game, keep)

    # A socket that opened during the outage is subscribed after it.
    group = redis_prefix(cluster.redis.url, cluster.shared["CAVE_SECRET_KEY"]) + "__group__"
    group += lobby_group(latecomer.state["me"]["id"])
    await until(lambda: cluster.redis.ask("PUBSUB NUMSUB", group)[0][1])


async def test_a_postgres_restart_is_given_back_and_loses_no_move(cluster, game, keep):
    leaver = await game.x.lobby()
    await asyncio.to_thread(cluster.postgres.stop)
    try:
        stopped_at = time.monotonic()
        await leaver.aclose()
        await game.x.seat.send("move", move="a9", ply=2)
        assert (await game.x.seat.next("refused"))["code"] == "try-again"
        assert not await asyncio.to_thread(cluster.b.is_healthy)
        outage_ms = (time.monotonic() - stopped_at) * 1000
    finally:
        await asyncio.to_thread(cluster.postgres.start)

    given_back = "SELECT given_back_ms FROM games_game WHERE id = %s AND given_back_ms > 0"
    assert (await until(lambda: sql(cluster, given_back, game.id)))[0][0] >= outage_ms
    await until(lambda: cluster.a.is_healthy() and cluster.b.is_healthy())
    await expect_to_go_on(cluster, game, keep)
    left_behind = "SELECT id FROM games_connection WHERE player_id = %s AND game_id IS NULL"
    await until(lambda: not sql(cluster, left_behind, leaver.state["me"]["id"]))


async def test_pages_on_both_processes_hear_of_one_review(cluster, game, keep):
    await game.x.seat.send("resign")
    await game.o.seat.next("snapshot", lambda snapshot: snapshot["reason"])
    page = f"/play/{game.id}/review/"

    def ask(player):
        return json.loads(player.fetch(f"{page}progress/", player.token_from(page)).body)

    assert ask(game.x) == {"ahead": 0, "done": 0}
    for player in game.o, game.x:
        await (await keep(player.open(f"/ws/review/{game.id}/"))).next("not-waiting")
        assert len(ask(player)["review"]["moves"]) == 2
