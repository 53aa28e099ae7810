"""What a bot's token opens, and what it may ask there."""

from typing import get_args

import pytest
from channels.testing import WebsocketCommunicator

from cave.routing import sockets
from games.models import Connection, Game, Player
from games.play import computer
from games.play.search_pool import Priority
from games.sockets.actions.connections import disconnect
from lobby import protocol
from lobby.bots import jobs
from lobby.bots.ladder import pairing
from lobby.challenges.actions import quick_match
from lobby.challenges.actions.challenges import invite
from lobby.models.terms import Terms
from lobby.page.jobs import send_rosters
from tests.factories import bot, guest, ladder_game, online_game, session_key_of
from tests.games.play.game_sockets import join, plies
from tests.lobby.factories import now
from tests.sockets import Socket, db


@pytest.fixture
def toe(transactional_db):
    return bot("A bot")


async def calls(connect, player):
    socket = await connect(
        "/ws/calls/", player, origin=None if player.is_bot else "http://localhost"
    )
    socket.state = await socket.next("state")
    return socket


async def test_a_person_finds_a_bot_after_the_people_and_plays_it(connect, toe):
    ann, zoe = await db(guest, "Ann"), await db(guest, "Zoe")
    line = await calls(connect, toe)
    await line.send("bot-ready", variant="most-boards")
    await line.next("done")
    await calls(connect, zoe)
    page = await connect("/ws/lobby/", ann)
    await page.next("state")
    await send_rosters()
    roster = await page.next("roster", lambda roster: len(roster["players"]) == 3)
    assert roster["others"] == 1
    assert roster["players"][-1] == {
        "id": toe.pk,
        "name": "A bot",
        "available": True,
        "bot": True,
        "variant": "most-boards",
    }

    await page.send("challenge", player=toe.pk, terms={"variant": "most-boards", "side": "o"})
    (challenge,) = (await line.next("state", lambda state: state["challenges"]))["challenges"]
    assert challenge["variant"] == "most-boards"
    await line.send("accept", challenge=challenge["id"])
    (live,) = (await page.next("state", lambda state: state["live_games"]))["live_games"]
    assert live["opponent_is_bot"]
    table = await join(connect, await db(Game.objects.get), toe)
    assert (table.welcome["seats"], table.welcome["game"]["x"]["bot"]) == (["x"], True)
    await table.send("move", move="e5", ply=0)
    await table.next("snapshot", plies(1))
    assert (await table.refusal("move", move="e1", ply=1))["code"] == "not-your-turn"
    assert (await table.refusal("hint"))["code"] == "not-allowed"
    assert (await page.refusal("say", chat=live["id"], text="Good luck!"))["code"] == "not-allowed"


async def test_a_person_gets_no_rated_or_days_game_or_friendship_from_a_bot(connect, toe):
    await calls(connect, toe)
    page = await calls(connect, await db(lambda: toe.owner))
    for terms in {"rated": True}, {"clock": "3d"}:
        assert "bot" in (await page.refusal("challenge", player=toe.pk, terms=terms))["message"]
    assert (await page.refusal("befriend", player=toe.pk))["code"] == "unavailable"
    assert (await page.refusal("bot-ready", ladder=True))["code"] == "not-allowed"


async def test_a_bot_only_answers_the_challenges_that_name_it(connect, toe, settings):
    settings.LIMITS = {"MESSAGES_A_SECOND": 100}
    ann = await db(guest, "Ann")
    line = await calls(connect, toe)
    fields = {"player": ann.pk, "terms": {}, "challenge": "a", "code": "a", "room": "a"}
    fields |= {"name": "Ann", "kind": None, "reason": "name", "chat": "off", "text": "Hello"}
    for request in set(get_args(protocol.Request)) - set(get_args(protocol.BotRequest)):
        refusal = await line.refusal(request.__struct_config__.tag, **fields)
        assert refusal["message"] == "A bot cannot do that.", request
    link = await db(invite, ann.pk, Terms(), now())
    offer = await db(quick_match.seek, ann.pk, Terms(clock="3d"), now())
    for unasked in link, offer:
        assert (await line.refusal("accept", challenge=unasked.pk))["code"] == "not-allowed"
    assert not await db(Game.objects.exists)


@pytest.mark.parametrize("path", ["/ws/review/abc/", "/ws/tournaments/abcdefghijkl/1/"])
async def test_a_token_opens_no_other_socket(connect, toe, path):
    socket = await connect(path, toe)
    assert (await socket.next("refused"))["code"] == "not-allowed"
    assert await socket.close_code() == 4003


def test_a_token_opens_no_page(toe, client):
    response = client.get("/accounts/download/", headers={"Authorization": f"Bearer {toe.token}"})
    assert b"A bot" not in response.getvalue()


@pytest.mark.parametrize("token", [b"", b"cave_wrong", b"\xff\x00"])
async def test_a_wrong_token_does_not_fall_back_on_a_cookie(connect, toe, token):
    game = await db(online_game)
    await db(Player.objects.update, token_hash="")
    session = await db(session_key_of, game.x)
    headers = [(b"host", b"localhost"), (b"origin", b"http://elsewhere.example")]
    headers += [
        (b"cookie", f"sessionid={session}".encode()),
        (b"authorization", b"Bearer " + token),
    ]
    socket = Socket(WebsocketCommunicator(sockets, f"/ws/play/{game.pk}/", headers), accepted=True)
    await socket.communicator.connect()
    assert (await socket.receive())["code"] == "bad-token"
    assert await socket.close_code() == 4003
    await socket.close()
    assert not await db(Connection.objects.exists)


async def test_a_revoked_token_ends_its_sockets_and_opens_no_more(connect, toe):
    line = await calls(connect, toe)
    await db(Player.objects.update, token_hash="")
    await db(disconnect, toe.pk)
    assert await line.close_code() == 4000
    assert (await (await connect("/ws/calls/", toe)).receive())["code"] == "bad-token"


async def test_an_anchor_replies_after_every_persons_search(connect, toe, monkeypatch):
    priorities, submit = [], computer.pool.submit
    monkeypatch.setattr(
        computer.pool, "submit", lambda *job: priorities.append(job[-1]) or submit(*job)
    )
    line = await calls(connect, toe)
    await line.send("bot-ready", ladder=True)
    await line.next("done")
    monkeypatch.setattr(pairing.random, "sample", lambda sides, _count: sides)  # the lot gives X
    await jobs.start_ladder_game()
    (live,) = (await line.next("state", lambda state: state["live_games"]))["live_games"]
    assert (live["ladder"], live["opponent"], live["opponent_away"]) == (True, "Computer", False)
    table = await join(connect, await db(Game.objects.get), toe)
    await table.send("move", move="e5", ply=0)
    snapshot = await table.next("snapshot", plies(2))
    assert (snapshot["ladder"], snapshot["rated"], snapshot["o"]["rating"]) == (True, False, "1330")
    assert priorities == [Priority.LADDER]
    assert Priority.LADDER > Priority.REVIEW


async def test_ladder_games_are_not_among_the_lobbys(connect, toe):
    await calls(connect, toe)
    await db(lambda: ladder_game(toe, bot("Other")))
    page = await connect("/ws/lobby/", await db(guest))
    await send_rosters()
    roster = await page.next("roster", lambda roster: len(roster["players"]) == 2)
    assert (roster["games"], roster["players"][-1]["available"]) == ([], True)
