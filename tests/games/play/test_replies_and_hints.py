"""The computer's moves and hints, as a game's socket gets them."""

import asyncio
from datetime import timedelta

import pytest
from django.utils import timezone

from games.ai import LEVELS
from games.ai.ladder import nearest_rung
from games.base import tasks
from games.engine import Mark, Position, Variant
from games.models import Game
from games.play import computer, jobs
from tests.factories import computer_game, guest, online_game, same_device_game
from tests.games.play.game_sockets import join, plies, stored
from tests.sockets import db


async def test_the_computer_moves_once_however_many_pages_ask(connect):
    game = await db(computer_game, side=Mark.O)
    tabs = [await connect(f"/ws/play/{game.id}/", game.o) for _ in range(3)]
    if not (await tabs[0].next("welcome"))["game"]["moves"]:
        await tabs[0].next("snapshot", plies(1))
    assert ((await stored(game)).ply, (await stored(game)).version) == (1, 1)


@pytest.mark.parametrize(
    ("level", "facts"), [("match", (True, None, "Match me")), ("crab", (False, "crab", None))]
)
async def test_an_opponent_that_is_no_level_replies_at_its_own_rating(
    connect, monkeypatch, level, facts
):
    asked, choose = [], computer.choose_move_at
    monkeypatch.setattr(
        computer, "choose_move_at", lambda at, rating: asked.append(rating) or choose(at, rating)
    )
    game = await db(computer_game, level=level)
    socket = await join(connect, game, game.x)
    await socket.send("move", move="e5", ply=0)
    snapshot = await socket.next("snapshot", plies(2))
    assert (snapshot["matched"], snapshot["creature"], snapshot["level_name"]) == facts
    assert asked == [game.opponent_rating]


async def test_a_level_replies_as_itself_whatever_rating_its_game_began_with(connect, monkeypatch):
    asked = []
    monkeypatch.setattr(
        computer, "choose_move_at", lambda at, rating: asked.append(rating) or at.legal_moves[0]
    )
    game = await db(computer_game, level=3)
    await db(Game.objects.update, opponent_rating=1500)
    socket = await join(connect, game, game.x)
    await socket.send("move", move="e5", ply=0)
    await socket.next("snapshot", plies(2))
    assert [nearest_rung(rating, Variant.STANDARD).style for rating in asked] == [LEVELS[3]]


async def test_the_sweeper_answers_a_turn_that_no_process_did(connect):
    game = await db(computer_game)
    socket = await join(connect, game, game.x)
    overdue = timezone.now() - timedelta(seconds=1)
    await db(Game.objects.update, moves="e5", deadline=overdue, version=1)
    await jobs.answer_forgotten_turns()
    assert (await socket.next("snapshot", plies(2)))["moves"][1].startswith("e")


async def test_a_reply_to_a_game_that_has_been_deleted_is_dropped(connect):
    game = await db(computer_game, side=Mark.O)
    await db(Game.objects.all().delete)
    computer.reply_if_due(game)
    assert await asyncio.gather(*tasks.running) == [None]


async def test_if_a_search_fails_the_game_goes_on(connect, monkeypatch, caplog):
    monkeypatch.setattr(computer, "choose_move_at", lambda position, rating: 1 / 0)
    game = await db(computer_game)
    socket = await join(connect, game, game.x)
    await socket.send("move", move="e5", ply=0)
    await socket.next("snapshot", plies(2))
    assert "The search failed" in caplog.text


async def test_a_hint_is_legal_and_marks_the_game_as_assisted(connect):
    game = await db(same_device_game, played="e5")
    socket = await join(connect, game, game.x)
    await socket.send("hint")
    hint = await socket.next("suggestion")
    assert hint["move"] in map(str, Position().play("e5").legal_moves)
    assert (await stored(game)).assisted


async def test_a_hint_in_a_side_game_is_no_way_round_fair_play(connect):
    opening = "e5 e1 a9 i3 c7 g2 b4 d6"
    live = await db(online_game, played=opening)
    await db(Game.objects.update, rated=True)
    for player, code in (live.x, "playing"), (await db(guest, "Friend"), "live-position"):
        socket = await join(connect, await db(same_device_game, player, played=opening), player)
        assert (await socket.refusal("hint"))["code"] == code


async def side_game_beside_a_computer_game(connect, played):
    against_computer = await db(computer_game, played=played)
    player = against_computer.x
    side_game = await db(same_device_game, player, played=played)
    return await join(connect, side_game, player), against_computer


PAST_THE_OPENING = "e5 e1 a5 e2 b5 e9 i3 c7 g4 d6"


@pytest.mark.parametrize(("played", "assisted"), [(PAST_THE_OPENING, True), ("e5 e1", False)])
async def test_a_hint_marks_another_game_at_that_position(connect, played, assisted):
    socket, against_computer = await side_game_beside_a_computer_game(connect, played)
    await socket.send("hint")
    assert (await socket.next("suggestion")).get("helped_another", False) is assisted
    assert (await stored(against_computer)).assisted is assisted


async def test_an_unknown_field_is_ignored(connect):
    game = await db(computer_game, played=PAST_THE_OPENING)
    socket = await join(connect, game, game.x)
    await socket.send("hint", agreed="")
    await socket.next("suggestion")
