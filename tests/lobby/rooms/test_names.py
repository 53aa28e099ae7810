"""No two people in a room show the same name."""

import json

import pytest
from django.contrib.auth.models import User

from games.base.lookalikes import skeleton
from games.models import Player
from games.players.actions.merge import sign_in
from games.players.actions.naming import lock_and_rename
from lobby.chat import actions as chat
from lobby.models import Membership
from lobby.presence.queries.roster import Viewpoint, WhoIsOnline
from lobby.rooms.actions import rooms
from tests.accounts.factories import account
from tests.factories import guest, race, refused
from tests.lobby.factories import ADDRESS, now, online, room_of, state_of

pytestmark = pytest.mark.django_db


def names_in_room_of(player):
    return [member.name for member in state_of(player).rooms[0].members]


def is_numbered(player, name):
    return Player.objects.get(pk=player.pk).name.removeprefix(f"{name} ").isdigit()


def test_a_room_mates_name_cannot_be_taken_but_a_strangers_can():
    sam, mate, member = guest("Sam"), guest(), account()
    room_of(sam, mate, member)
    for player in mate, member:
        with refused("name-taken", "room-mate"):
            lock_and_rename(player.pk, "S\u0430m")
    assert names_in_room_of(sam) == ["Sam", "Quiet Otter", "Cobalt Fox"]
    lock_and_rename(guest().pk, "Sam")


def test_each_guest_who_joins_with_a_name_that_is_there_gains_a_number():
    first, *later = (guest("Sam") for _ in range(15))
    room_of(first, *later)
    assert names_in_room_of(first)[0] == "Sam"
    assert all(is_numbered(player, "Sam") for player in later)
    assert len(set(Player.objects.values_list("name", flat=True))) == 15


@pytest.mark.parametrize("by_signing_in", [False, True])
def test_a_guest_gives_way_to_the_account_with_their_name(by_signing_in):
    namesake, owner, visitor = guest("Maple"), account("Maple"), guest()
    room_of(namesake, visitor if by_signing_in else owner)
    sign_in(owner.user, visitor)
    assert is_numbered(namesake, "Maple")
    assert names_in_room_of(owner)[1] == "Maple"


def test_the_number_gained_at_a_first_sign_in_is_no_room_mates():
    visitor = guest("Maple")
    room_of(visitor, *(guest(f"Maple {number}") for number in range(2, 10)))
    account("Maple")
    assert int(sign_in(User.objects.create(username="new"), visitor).name.split()[1]) > 9


def test_namesakes_who_cannot_be_numbered_are_told_apart_by_the_room():
    elder, younger = account("Maple"), guest("M\u0430ple")
    Player.objects.filter(pk=younger.pk).update(
        user=User.objects.create(username="younger"), namesake_number=1
    )
    room = room_of(elder, younger)
    sent = chat.say(younger.pk, room.code, "hello", now())
    label = "M\u0430ple (2)"
    assert names_in_room_of(elder) == ["Maple", label]
    assert json.loads(sent["encoded"])["author"]["name"] == label
    assert state_of(elder).lines[0].author.name == label


def test_one_who_leaves_cannot_put_their_words_under_a_members_name():
    sam, leaver = guest("Sam"), guest()
    room = room_of(sam, leaver)
    chat.say(leaver.pk, room.code, "abuse", now())
    rooms.leave_room(leaver.pk, room.code)
    lock_and_rename(leaver.pk, "Sam")
    assert [line.author.name for line in state_of(sam).lines] == ["Sam (2)"]


def test_joining_and_renaming_at_once_shows_no_name_twice(ann, bob):
    room, sam = room_of(ann, bob), guest("Sam")
    race(
        lambda: lock_and_rename(ann.pk, "Sam"),
        lambda: lock_and_rename(bob.pk, "SAM"),
        lambda: rooms.join_room(sam.pk, room.code, ADDRESS, now()),
    )
    assert Membership.objects.count() == len(set(map(skeleton, names_in_room_of(ann)))) == 3


@pytest.mark.parametrize(
    ("typed", "found"), [("mi", "Emil"), ("rn", "Arne"), ("ГЛЕ\u200f", "Глеб"), ("ศัก", "สมศักดิ์")]
)
def test_search_goes_by_what_people_type(typed, found):
    for name in "Emil", "Arne", "Глеб", "สมศักดิ์":
        online(name)
    roster = json.loads(WhoIsOnline.read().encoded_for(0, Viewpoint(search=typed)))
    assert [entry["name"] for entry in roster["players"]] == [found]
