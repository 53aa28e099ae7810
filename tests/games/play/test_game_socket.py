import asyncio
import threading
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import OperationalError
from django.utils import timezone

from games.models import Connection, Game, Player, Process
from games.play import jobs
from games.play.actions import moves
from games.players.actions.sanctions import ban
from games.sockets import heartbeat
from games.sockets.admission import admit
from games.sockets.game_threads import game_threads
from games.sockets.heartbeat import this_process
from games.sockets.jobs import check_connections
from games.sockets.messages import CloseCode
from tests.accounts.factories import account
from tests.factories import guest, online_game, same_device_game, session_key_of
from tests.games.play.game_sockets import join, plies, stored
from tests.sockets import PATIENCE, db


async def test_a_move_reaches_the_opponent_and_a_spectator(connect):
    game = await db(online_game)
    x, o, watcher = [await join(connect, game, player) for player in (game.x, game.o, None)]
    assert [socket.welcome["seats"] for socket in (x, o, watcher)] == [["x"], ["o"], []]
    await x.send("move", move="E5", ply=0)
    for socket in x, o, watcher:
        assert (await socket.next("snapshot", plies(1)))["moves"] == ["e5"]
    assert await db(Player.objects.count) == 2


async def test_an_offer_is_declined_and_another_accepted(connect):
    game = await db(online_game, played="e5 e1")
    x, o = await join(connect, game, game.x), await join(connect, game, game.o)
    await x.send("offer", kind="takeback", number=1)
    await o.next("snapshot", lambda game: game["offer"] == "takeback")
    await o.send("decline", number=1)
    assert (await x.next("snapshot", lambda game: game["offer_declined_by"]))["offer"] is None
    await x.send("offer", kind="draw", number=2)
    await o.next("snapshot", lambda game: game["offer"] == "draw")
    await o.send("accept", kind="draw", number=2)
    assert (await x.next("snapshot", lambda game: game["result"]))["reason"] == "agreement"


@pytest.mark.parametrize(
    ("start", "kind", "code"),
    [(same_device_game, "draw", "not-allowed"), (online_game, "takeback", "nothing-to-undo")],
)
async def test_an_offer_that_the_game_rules_out_is_refused(connect, start, kind, code):
    game = await db(start)
    socket = await join(connect, game, game.x)
    assert (await socket.refusal("offer", kind=kind))["code"] == code


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("move", {"move": "a9", "ply": 2}),
        ("undo", {"ply": 2}),
        ("hint", {}),
        ("resign", {}),
        ("claim", {}),
        ("offer", {"kind": "draw"}),
        ("accept", {"kind": "draw"}),
        ("decline", {}),
    ],
)
async def test_nobody_can_act_in_someone_elses_game(connect, kind, fields):
    game = await db(online_game, played="e5 e1")
    stranger = await join(connect, game, await db(guest, "Stranger"))
    refusal = await stranger.refusal(kind, **fields)
    assert (refusal["code"], refusal["request"]) == ("not-seated", kind)
    assert refusal["game"]["version"] == game.version == (await stored(game)).version


async def test_a_malformed_message_is_refused_and_the_socket_lives_on(connect):
    game = await db(same_device_game)
    socket = await join(connect, game, game.x)
    malformed = [
        "not json",
        "[]",
        '{"type": "dance"}',
        '{"type": "move"}',
        '{"type": "move", "move": 5, "ply": 0}',
        '{"type": "move", "move": "e5", "ply": true}',
        '{"type": "move", "move": "e5", "ply": -1}',
        '{"type": "move", "move": "e5", "ply": 99999999999999999999999}',
        '{"type": "move", "move": "\\ud800", "ply": 0}',
        '{"type": "resign", "side": 1}',
        '{"a":' + "[" * 4000,
    ]
    for text in malformed:
        await socket.communicator.send_to(text_data=text)
        assert (await socket.next("refused"))["code"] == "bad-message", text
    await socket.communicator.send_to(bytes_data=b"\x00\xff")
    assert (await socket.next("refused"))["code"] == "bad-message"
    assert (await socket.refusal("move", move="e\x005", ply=0))["code"] == "bad-move"
    assert "4096 bytes" in (await socket.refusal("move", move="é" * 2100, ply=0))["message"]
    assert (await stored(game)).version == 0
    await socket.send("move", move="e5", ply=0)
    await socket.next("snapshot", plies(1))


async def test_a_flood_is_refused_and_then_cut_off(connect, settings):
    settings.LIMITS = {**settings.LIMITS, "MESSAGES_A_SECOND": 1}
    socket = await join(connect, await db(same_device_game))
    for _ in range(2000):
        await socket.send("sync")
    assert (await socket.next("refused"))["code"] == "too-fast"
    assert await socket.close_code() == CloseCode.REFUSED


@pytest.mark.parametrize(
    ("origin", "host"),
    [
        ("http://elsewhere.example", "localhost"),
        ("http://localhost:9999", "localhost"),
        ("http://elsewhere.example", "elsewhere.example"),
        ("http://[", "localhost"),
        ("null", "localhost"),
        (None, "localhost"),
    ],
)
async def test_a_socket_from_a_foreign_origin_is_refused(connect, origin, host):
    game = await db(same_device_game)
    assert not (await connect(f"/ws/play/{game.id}/", game.x, origin=origin, host=host)).accepted


async def test_an_unknown_game_or_path_is_refused(connect):
    socket = await connect("/ws/play/nosuchgame/")
    assert (await socket.next("refused"))["code"] == "not-found"
    assert await socket.close_code() == CloseCode.REFUSED
    assert not (await connect("/ws/other/")).accepted


async def test_a_player_has_only_so_many_sockets(connect, settings):
    settings.LIMITS = {**settings.LIMITS, "SOCKETS": 2}
    game = await db(same_device_game)
    first, _ = [await join(connect, game, game.x) for _ in range(2)]
    third = await connect(f"/ws/play/{game.id}/", game.x)
    assert "2 connections" in (await third.next("refused"))["message"]
    await first.close()
    await join(connect, game, game.x)


async def test_sockets_that_arrive_together_each_get_their_own_answer(connect):
    game, outcast, holder = await db(online_game), await db(guest), await db(account)
    await db(ban, outcast)
    players = [game.o, outcast, holder, game.x]
    keys = [await db(session_key_of, player) for player in players]
    arrivals = (admit({"sessionid": key}, game.id) for key in ["unknown", "nul\0", *keys])
    unknown, nul, o, banned, watcher, x = await asyncio.gather(*arrivals, return_exceptions=True)
    assert (unknown, nul, banned.code) == (None, None, "banned")
    assert [(row.player, row.game_id) for row in (o, watcher, x)] == [
        (game.o, game.id),
        (holder, None),
        (game.x, game.id),
    ]


async def test_sockets_that_arrive_together_count_towards_the_limit(connect, settings):
    settings.LIMITS = {**settings.LIMITS, "SOCKETS": 2}
    cookies = {"sessionid": await db(session_key_of, await db(guest))}
    answers = await asyncio.gather(
        *(admit(cookies, None) for _ in range(3)), return_exceptions=True
    )
    assert answers[2].code == "limit"
    assert await db(Connection.objects.count) == 2


class TestWaitingToOpen:
    @pytest.fixture
    async def outage_over(self, connect, monkeypatch):
        """Sockets wait until it is set."""
        over = asyncio.Event()
        monkeypatch.setattr(this_process, "give_back_lost_time", over.wait)
        return over

    async def test_a_socket_that_hangs_up_is_never_opened(self, connect, outage_over):
        game = await db(online_game)
        patient, gone = [await connect(f"/ws/play/{game.id}/", p) for p in (game.x, game.o)]
        await gone.close()
        outage_over.set()
        assert (await patient.next("welcome"))["game"]["version"] == game.version + 1

    async def test_the_welcome_still_comes_first(self, connect, outage_over):
        game = await db(online_game)
        socket = await connect(f"/ws/play/{game.id}/", game.x)
        await socket.send("move", move="e5", ply=0)
        await jobs.send_beats()
        outage_over.set()
        assert (await socket.receive())["type"] == "welcome"
        await socket.next("snapshot", plies(1))


async def test_the_heartbeat_goes_on_while_the_sockets_database_thread_is_busy(connect):
    before, released = (await db(Process.objects.get)).heartbeat_at, threading.Event()
    busy = asyncio.create_task(db(released.wait))
    await asyncio.sleep(0)
    try:
        await asyncio.wait_for(this_process.heartbeat(), PATIENCE)
    finally:
        released.set()
    await busy
    assert (await db(Process.objects.get)).heartbeat_at > before


async def test_heartbeats_that_are_all_late_do_not_hold_a_request_for_ever(monkeypatch):
    process, moments = heartbeat.ThisProcess(), [timezone.now()]
    monkeypatch.setattr(heartbeat, "timezone", SimpleNamespace(now=lambda: moments[-1]))

    async def slow_heartbeat():
        assert len(moments) == 1
        process._heartbeat_at = moments[-1]
        moments.append(moments[-1] + timedelta(seconds=4))

    monkeypatch.setattr(process, "heartbeat", slow_heartbeat)
    await process.give_back_lost_time()
    assert len(moments) == 2


async def test_a_move_does_not_wait_for_the_sockets_shared_thread(connect):
    game = await db(online_game)
    x, o = await join(connect, game, game.x), await join(connect, game, game.o)
    released = threading.Event()
    slow_read = asyncio.ensure_future(db(released.wait, PATIENCE))
    await x.send("move", move="e5", ply=0)
    await o.next("snapshot", plies(1))
    released.set()
    assert await slow_read


async def test_a_move_that_came_in_time_beats_its_flag_on_a_busy_thread(connect, monkeypatch):
    game = await db(online_game, time_control="3+2", played="e5 e1")
    x = await join(connect, game, game.x)
    arrived, released, play_move = threading.Event(), threading.Event(), moves.play_move

    def play_slowly(*move):
        arrived.set()
        released.wait(PATIENCE)
        return play_move(*move)

    monkeypatch.setattr(moves, "play_move", play_slowly)
    await x.send("move", move="a9", ply=2)
    await asyncio.to_thread(arrived.wait, PATIENCE)
    just_too_late = game.deadline
    await db(Process.objects.update, heartbeat_at=just_too_late - timedelta(seconds=1))
    monkeypatch.setattr(heartbeat, "timezone", SimpleNamespace(now=lambda: just_too_late))
    monkeypatch.setattr(this_process, "_heartbeat_at", just_too_late - timedelta(seconds=1))
    waiting, catch_up = asyncio.Event(), game_threads.catch_up
    monkeypatch.setattr(game_threads, "catch_up", lambda: (waiting.set(), catch_up())[1])

    async def heartbeat_and_sweep():
        await this_process.heartbeat()
        await jobs.enforce_deadlines()

    sweep = asyncio.ensure_future(heartbeat_and_sweep())
    # The move is held until the sweep either waits for it or has finished without it.
    sweep.add_done_callback(lambda _: waiting.set())
    await waiting.wait()
    released.set()
    await sweep
    assert (await x.next("snapshot", plies(3)))["reason"] is None


async def test_a_lost_broadcast_is_repaired_and_a_quiet_socket_gets_beats(connect):
    game = await db(same_device_game)
    socket = await join(connect, game, game.x)
    await db(Game.objects.update, moves="e5", version=1)
    await jobs.repair_lost_broadcasts()
    assert (await socket.next("snapshot"))["moves"] == ["e5"]
    await jobs.send_beats()
    await jobs.send_beats()
    assert await socket.next("beat") == {"type": "beat", "version": 1}


async def test_the_opponent_sees_a_player_come_and_go(connect):
    game = await db(online_game, played="e5 e1")
    x = await join(connect, game, game.x)
    assert x.welcome["game"]["o"]["away"]
    o = await join(connect, game, game.o)
    await x.next("snapshot", lambda snapshot: not snapshot["o"]["away"])
    await o.close()
    gone = await x.next("snapshot", lambda snapshot: snapshot["o"]["away"])
    assert gone["o"]["claimable_in_ms"] == 60_000


async def test_a_ban_ends_open_sockets_and_refuses_new_ones(connect):
    game = await db(online_game)
    socket = await join(connect, game, game.x)
    await db(ban, game.x)
    assert await socket.close_code() == CloseCode.RECONNECT
    again = await connect(f"/ws/play/{game.id}/", game.x)
    assert (await again.next("refused"))["code"] == "banned"


async def test_a_socket_that_missed_the_word_to_close_is_closed_at_the_next_check(connect):
    game = await db(online_game)
    socket = await join(connect, game, game.x)
    await db(Connection.objects.update, revoked=True)
    await check_connections()
    assert await socket.close_code() == CloseCode.RECONNECT


async def test_a_socket_starts_afresh_when_a_back_up_is_restored_under_it(connect):
    game = await db(same_device_game, played="e5 e1")
    socket = await join(connect, game, game.x)
    await jobs.send_beats()
    await db(Game.objects.update, moves="e5", version=1)
    await jobs.send_beats()
    assert await socket.close_code() == CloseCode.RECONNECT


async def test_a_move_that_could_not_be_stored_costs_no_time(connect, monkeypatch, caplog):
    game = await db(online_game, time_control="3+2", played="e5 e1")
    x = await join(connect, game, game.x)

    def fail(*move):
        raise OperationalError("database or disk is full\nDETAIL: a row")

    with monkeypatch.context() as full:
        full.setattr(moves, "play_move", fail)
        assert (await x.refusal("move", move="a9", ply=2))["code"] == "try-again"
    assert this_process.trouble == "OperationalError: database or disk is full"
    assert "disk is full" in caplog.text
    assert "DETAIL" not in caplog.text
    await x.send("move", move="a9", ply=2)
    assert (await x.next("snapshot", plies(3)))["outage_ms"] >= 5000
