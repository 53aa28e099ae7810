import pytest
from django.core.cache import cache

from games.play.actions import finish
from games.players.actions.merge import merge_guest
from lobby.chat import actions as chat
from lobby.codes import read_code
from lobby.models import ChatLine, Room
from lobby.rooms.actions import rooms
from tests.factories import computer_game, online_game, refused
from tests.lobby.factories import ADDRESS, now, room_of


def join(player, typed, address=ADDRESS):
    return rooms.join_room(player.pk, typed, address, now())


def say(player, where, text):
    return chat.say(player.pk, where.pk, text, now())


def said():
    return list(ChatLine.objects.order_by("pk").values_list("text", flat=True))


@pytest.mark.parametrize(
    "typed",
    [
        "K7M-4QX",
        "k7m4qx",
        " k7m 4qx\n",
        "K-7-M–4 Q X",
        "Ｋ７Ｍ４ＱＸ",
        "K٧M-۴QX",
        "\u2068K7M-4QX\u2069",
        "K7M\u200b-4QX\u200e",
        "http://localhost/room/K7M-4QX/",
    ],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert read_code(typed) == "K7M4QX"


@pytest.mark.parametrize("typed", ["", "K7M4Q", "K7M4QXX", "K7M4Q\0", "K7M4Qé"])
def test_anything_else_is_no_code(typed):
    assert read_code(typed) is None


def test_joining_twice_is_joining_once(ann, bob):
    room = room_of(ann, bob)
    assert join(bob, str(room).lower()) == room
    assert sorted(room.member_ids()) == [ann.pk, bob.pk]


def test_after_ten_wrong_codes_even_the_right_one_must_wait(ann, bob, cat):
    room = room_of(ann)
    for _ in range(10):
        with refused("not-found"):
            join(bob, "AAA-AAA")
    with refused("limit", "10 wrong codes"):
        join(bob, room.code)
    for _ in range(11):
        assert join(cat, room.code) == room


def test_wrong_codes_are_capped_for_each_address(ann, bob, cat, settings):
    settings.LIMITS = {**settings.LIMITS, "WRONG_CODES_A_MINUTE_AN_ADDRESS": 1}
    room = room_of(ann)
    with refused("not-found"):
        join(bob, "AAA-AAA")
    with refused("limit"):
        join(cat, room.code)
    assert join(cat, room.code, "127.0.0.2") == room


def test_a_player_is_in_five_rooms_at_most(ann, bob):
    for _ in range(5):
        room_of(ann)
    cache.clear()
    with refused("limit", "5 rooms"):
        room_of(ann)
    with refused("limit", "5 rooms"):
        room_of(bob, ann)


def test_the_last_to_leave_takes_the_room_and_its_messages(ann, bob, cat):
    room = room_of(ann, bob)
    say(ann, room, "hello")
    with refused("not-found"):
        rooms.leave_room(cat.pk, room.code)
    rooms.leave_room(ann.pk, room.code)
    assert said() == ["hello"]
    rooms.leave_room(bob.pk, room.code)
    assert (Room.objects.count(), said()) == (0, [])


def test_a_room_keeps_its_latest_messages(ann, settings):
    settings.LIMITS = {**settings.LIMITS, "ROOM_MESSAGES": 2}
    quiet, busy = room_of(ann), room_of(ann)
    say(ann, quiet, "kept")
    for text in "one", "two", "three":
        say(ann, busy, text)
    assert said() == ["kept", "two", "three"]


@pytest.mark.parametrize("text", ["", "  \n", "a" * 201, "nul\0", "\u202eevil", "\ud800"])
def test_bad_text_is_refused(ann, text):
    with refused("bad-text"):
        say(ann, room_of(ann), text)
    assert said() == []


def test_five_messages_in_ten_seconds(ann):
    room = room_of(ann)
    for _ in range(5):
        say(ann, room, "a" * 200)
    with refused("limit", "5 messages in 10 seconds"):
        say(ann, room, "one more")
    assert len(said()) == 5


def test_free_text_in_a_game_needs_a_shared_room(ann, bob, cat):
    game = online_game(ann, bob)
    room_of(ann, cat)
    room_of(bob, cat)
    say(ann, game, "Good luck!")
    with refused("presets-only"):
        say(ann, game, "where do you live?")

    shared = room_of(ann, bob)
    say(ann, game, "hello Bob")
    rooms.leave_room(bob.pk, shared.code)
    with refused("presets-only"):
        say(ann, game, "come back")
    assert said() == ["Good luck!", "hello Bob"]


def test_outsiders_cannot_speak(ann, bob, cat):
    for where in room_of(ann), online_game(ann, bob), computer_game(cat):
        with refused("not-found"):
            say(cat, where, "Good luck!")


def test_a_games_chat_is_deleted_a_week_after_it(ann, bob):
    room, game = room_of(ann), online_game(ann, bob)
    say(ann, room, "kept")
    say(ann, game, "Good game")
    finish.resign(game.pk, now(), ann.pk)
    chat.delete_old_chats(now(6 * 24 * 3600))
    assert said() == ["kept", "Good game"]
    chat.delete_old_chats(now(8 * 24 * 3600))
    assert (said(), list(Room.objects.all())) == (["kept"], [room])


def test_a_sign_in_keeps_every_room_even_past_the_limit(ann, bob, settings):
    settings.LIMITS = {**settings.LIMITS, "ROOMS": 2}
    joined = {room_of(bob), room_of(ann), room_of(bob), room_of(ann)}
    merge_guest(ann, bob)
    assert {membership.room for membership in bob.memberships.all()} == joined
    with refused("limit", "2 rooms"):
        room_of(bob)
