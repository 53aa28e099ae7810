import json

import pytest
from channels.layers import get_channel_layer

from games.play.actions import finish
from games.players.actions.sanctions import ban
from games.sockets.messages import CloseCode
from lobby.base.events import lobby_group
from lobby.challenges.actions import challenges
from lobby.challenges.jobs import settle_challenges
from lobby.chat import actions as chat
from lobby.models import Challenge, ChatLine
from lobby.models.terms import Terms
from lobby.page import jobs
from lobby.page.consumers import LobbyConsumer
from tests.factories import guest, online_game
from tests.lobby.factories import now, room_of
from tests.sockets import db, next_chat_lines

LOBBY = "/ws/lobby/"


@pytest.fixture
def enter(connect):
    """Open a lobby socket, and wait until it has its first state."""

    async def open_page(player, game=None):
        socket = await connect(f"{LOBBY}{game.pk}/" if game else LOBBY, player)
        socket.first_state = await socket.next("state")
        return socket

    return open_page


@pytest.fixture
def ann(transactional_db):
    return guest("Ann")


@pytest.fixture
def bob(transactional_db):
    return guest("Bob")


async def ask(socket, request, /, **fields):
    await socket.send(request, **fields)
    return await socket.next("done")


async def names_online(socket):
    await jobs.send_rosters()
    await socket.send("sync")
    await socket.next("state")
    return [entry["name"] for entry in (await socket.next("roster"))["players"]]


async def lose_broadcasts_to(player):
    """Returns the group and the channel, with which `group_add` ends the loss."""
    (channel,) = (s.channel_name for s in LobbyConsumer.open_here() if s.player == player)
    await get_channel_layer().group_discard(lobby_group(player.pk), channel)
    return lobby_group(player.pk), channel


def texts(state):
    return [line["text"] for line in state["lines"]]


async def test_two_tabs_are_one_player_and_both_learn_of_the_game(enter, ann, bob):
    first, second, other = await enter(ann), await enter(ann), await enter(bob)
    assert await names_online(other) == ["Ann", "Bob"]

    await ask(first, "challenge", player=bob.pk, terms={"side": "x", "clock": "3+2"})
    (incoming,) = (await other.next("state"))["challenges"]
    assert (incoming["other"]["name"], incoming["terms"]) == (
        "Ann",
        "3 minutes each, plus 2 seconds a move · you play O",
    )
    await ask(other, "accept", challenge=incoming["id"])
    for tab in first, second:
        state = await tab.next("state", lambda state: state["live_games"])
        assert state["live_games"][0]["opponent"] == "Bob"

    await first.close()
    assert await names_online(other) == ["Ann", "Bob"]
    await second.close()
    assert await names_online(other) == ["Bob"]


async def test_a_challenger_is_told_of_a_refusal(enter, ann, bob):
    challenger, other = await enter(ann), await enter(bob)
    await ask(challenger, "challenge", player=bob.pk, terms={})
    (incoming,) = (await other.next("state"))["challenges"]
    await ask(other, "decline", challenge=incoming["id"])
    state = await challenger.next("state", lambda state: state["challenges"][0]["outcome"])
    assert state["challenges"][0]["outcome"] == "declined"


async def test_the_end_of_a_game_frees_its_players(enter, ann):
    game = await db(online_game, ann)
    socket = await enter(ann)
    assert socket.first_state["live_games"][0]["id"] == game.pk
    await db(finish.resign, game.pk, now(), ann.pk)
    assert (await socket.next("state"))["live_games"] == []


async def test_the_sweeper_tells_a_challenger_of_expiry(enter, ann):
    socket = await enter(ann)
    await ask(socket, "quick-match", terms={})
    await db(Challenge.objects.update, ends_at=now())
    await settle_challenges()
    assert (await socket.next("state"))["challenges"][0]["outcome"] == "expired"


async def test_search_reaches_past_the_short_list(enter, ann, bob):
    socket, _ = await enter(ann), await enter(bob)
    await jobs.send_rosters()
    await socket.send("search", text=" BO")
    roster = await socket.next("roster", lambda roster: roster["search"])
    assert [entry["name"] for entry in roster["players"]] == ["Bob"]


async def test_a_search_reads_any_scripts_digits(enter, ann):
    socket, _ = await enter(ann), await enter(await db(guest, "Sam 27"))
    await jobs.send_rosters()
    await socket.send("search", text="٢٧")
    roster = await socket.next("roster", lambda roster: roster["search"])
    assert [entry["name"] for entry in roster["players"]] == ["Sam 27"]


async def test_words_are_judged_in_the_language_of_the_writers_page(connect, ann):
    for query, answer in ("", "refused"), ("?language=de", "done"):
        socket = await connect(LOBBY + query, ann)
        await socket.send("create-room")
        room = (await socket.next("done"))["subject"]
        await socket.send("say", chat=room, text="Das Buch ist dick")
        assert (await socket.next(answer))["request"] == "say"
        await socket.send("rename", name="Kike")
        assert (await socket.next(answer))["request"] == "rename"


async def beat_for_every_page():
    for _ in range(jobs.SHARES):
        await jobs.check_pages()


async def test_a_quiet_lobby_sends_only_beats(enter, ann):
    room = await db(room_of, ann)
    socket = await enter(ann)
    await jobs.send_rosters()
    await ask(socket, "say", chat=room.code, text="hello")
    for _ in range(2):
        await jobs.send_rosters()
        await beat_for_every_page()
    for _ in range(2):
        assert json.loads(await socket.communicator.receive_from()) == {"type": "beat"}


async def test_the_periodic_check_repairs_a_lost_refresh_and_a_lost_line(enter, ann, bob):
    room = await db(room_of, ann, bob)
    socket = await enter(ann)
    await lose_broadcasts_to(ann)
    await db(challenges.challenge_player, bob.pk, ann.pk, Terms(), now())
    await beat_for_every_page()
    assert (await socket.next("state"))["challenges"]
    await db(chat.say, bob.pk, room.code, "anyone?", now())
    await beat_for_every_page()
    assert texts(await socket.next("state")) == ["anyone?"]


async def test_a_line_after_a_lost_one_brings_both(enter, ann, bob):
    room = await db(room_of, ann, bob)
    socket = await enter(ann)
    membership = await lose_broadcasts_to(ann)
    await db(chat.say, bob.pk, room.code, "one", now())
    await get_channel_layer().group_add(*membership)
    await db(chat.say, bob.pk, room.code, "two", now())
    assert texts(await socket.next("state")) == ["one", "two"]


async def test_room_chat_reaches_every_tab_and_survives_a_reload(enter, ann, bob):
    speaker, tabs = await enter(ann), [await enter(bob), await enter(bob)]
    code = (await ask(speaker, "create-room"))["subject"]
    await ask(tabs[0], "join-room", code=code.lower())
    await tabs[1].next("state")
    await ask(speaker, "say", chat=code, text="<b>hi</b>")
    for tab in tabs:
        assert [line["text"] for line in await next_chat_lines(tab)] == ["<b>hi</b>"]
    assert texts((await enter(bob)).first_state) == ["<b>hi</b>"]


@pytest.mark.parametrize("kind", ["mute", "block"])
async def test_the_server_withholds_a_muted_players_lines(enter, ann, bob, kind):
    room = await db(room_of, ann, bob)
    socket = await enter(ann)
    await db(chat.say, bob.pk, room.code, "before", now())
    await ask(socket, "set-block", player=bob.pk, kind=kind)
    await db(chat.say, bob.pk, room.code, "after", now())
    await db(chat.say, ann.pk, room.code, "peace", now())
    assert [line["text"] for line in await next_chat_lines(socket)] == ["peace"]
    assert texts((await enter(ann)).first_state) == ["peace"]

    await socket.send("set-block", player=bob.pk, kind=None)
    assert texts(await socket.next("state")) == ["before", "after", "peace"]


async def test_a_games_chat_is_for_its_players_alone(enter, connect, ann, bob):
    watcher = await db(guest, "Watcher")
    await db(room_of, ann, watcher)
    game = await db(online_game, ann, bob)
    board = await connect(f"/ws/play/{game.pk}/", bob)
    await board.next("welcome")
    speaker, listener = await enter(ann, game), await enter(bob, game)
    assert listener.first_state["game_chat"]["free_text"] is False

    await ask(speaker, "say", chat=game.pk, text="Good luck!")
    assert (await listener.next("line"))["author"]["name"] == "Ann"
    assert (await speaker.refusal("say", chat=game.pk, text="hi"))["code"] == "presets-only"
    state = (await enter(watcher, game)).first_state
    assert (state["game_chat"], state["lines"]) == (None, [])
    await board.send("sync")
    await board.next("snapshot")


async def test_a_new_name_reaches_room_mates(enter, ann, bob):
    await db(room_of, ann, bob)
    renamer, mate = await enter(ann), await enter(bob)
    assert (await renamer.refusal("rename", name="x"))["code"] == "bad-text"
    await ask(renamer, "rename", name="  Анна ")
    assert (await mate.next("state"))["rooms"][0]["members"][0]["name"] == "Анна"


async def test_a_ban_ends_the_socket_and_takes_the_players_lines(enter, connect, ann, bob):
    room = await db(room_of, ann, bob)
    await db(chat.say, ann.pk, room.code, "abuse", now())
    socket = await enter(ann)
    await db(ban, ann)
    assert await socket.close_code() == CloseCode.RECONNECT
    assert (await (await connect(LOBBY, ann)).next("refused"))["code"] == "banned"
    assert texts((await enter(bob)).first_state) == []


async def test_a_visitor_who_is_nobody_is_refused(connect):
    socket = await connect(LOBBY)
    assert (await socket.next("refused"))["code"] == "no-player"
    assert await socket.close_code() == CloseCode.REFUSED


BAD_INPUT = {
    "[]": "bad-message",
    '{"type": "teleport"}': "bad-message",
    '{"type": "challenge", "player": "1", "terms": {}}': "bad-message",
    '{"type": "challenge", "player": 99999999999999999999, "terms": {}}': "bad-message",
    '{"type": "challenge", "player": 9007199254740991, "terms": {}}': "unavailable",
    '{"type": "invite", "terms": {"clock": "0+1"}}': "bad-message",
    '{"type": "invite", "terms": {"odds": 2}}': "bad-message",
    '{"type": "accept", "challenge": "a\\u0000"}': "bad-message",
    '{"type": "cancel", "challenge": "nothing"}': "not-found",
    '{"type": "say", "chat": "ROOM", "text": "a\\u0000"}': "bad-text",
    '{"type": "say", "chat": "ROOM", "text": "\\ud800"}': "bad-message",
    '{"type": "join-room", "code": "\\u0000"}': "not-found",
    '{"type": "leave-room", "room": "AAAAAA"}': "not-found",
    '{"type": "rename", "name": "a\\u202eb"}': "bad-text",
    '{"type": "allow-challenges", "source": "cats"}': "bad-message",
    '{"type": "set-block", "player": 9007199254740991, "kind": "mute"}': "not-found",
    '{"type": "report", "player": 9007199254740991, "reason": "name"}': "not-found",
    '{"type": "say", "chat": "ROOM", "text": "' + "a" * 5000 + '"}': "too-large",
}


async def test_bad_input_is_refused_and_changes_nothing(enter, ann):
    room = await db(room_of, ann)
    socket = await enter(ann)
    for text, code in BAD_INPUT.items():
        await socket.communicator.send_to(text.replace("ROOM", room.code))
        assert (await socket.next("refused"))["code"] == code, text
    await socket.send("sync")
    assert await socket.next("state") == socket.first_state
    assert not await db(ChatLine.objects.exists)


async def test_a_flood_is_refused(enter, ann, settings):
    settings.LIMITS = {**settings.LIMITS, "MESSAGES_A_SECOND": 2}
    socket = await enter(ann)
    for _ in range(50):
        await socket.send("search", text="a")
    assert (await socket.next("refused"))["code"] == "too-fast"
