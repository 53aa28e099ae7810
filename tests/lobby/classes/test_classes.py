"""A class's life, and who is in it."""

import re

import pytest
from django.apps import apps
from django.core import serializers

from games.models import Game, Player
from games.players.actions.erase import erase_player
from games.players.actions.merge import merge_guest
from games.players.actions.sanctions import ban, lift_ban
from games.players.meeting import hidden_from, may_meet
from games.training.lessons.actions import pass_lesson
from lobby.challenges.actions import challenges
from lobby.chat.actions import say
from lobby.classes.actions import classes
from lobby.models import Friendship, Report, Room, Tournament
from lobby.models.terms import Terms
from lobby.rooms.actions import hosts, rooms
from lobby.safety.actions import report
from lobby.tournaments.actions import entering, hosting
from tests.accounts.factories import account, won_online
from tests.factories import bot, client_of, computer_game, guest, online_game, refused
from tests.lobby.classes.factories import admit, class_of, class_tournament
from tests.lobby.factories import ADDRESS, friends, go_online, now, room_of, state_of
from tests.lobby.tournaments.factories import entry_of, pair, waiting, win

pytestmark = pytest.mark.django_db


def everything_stored():
    models = [
        *apps.get_app_config("games").get_models(),
        *apps.get_app_config("lobby").get_models(),
    ]
    return serializers.serialize("json", [row for model in models for row in model.objects.all()])


def test_only_an_account_makes_a_class_and_twice_makes_one():
    assert client_of(guest()).post("/classes/", {"name": "5B"}).status_code == 403
    teacher = client_of(account())
    answers = [teacher.post("/classes/", {"name": name}).url for name in (" 5B ", "5b")]
    room = Room.objects.get()
    assert answers == [f"/classes/{room.code}/pupils/"] * 2
    assert (room.name, room.closed, room.locked, room.chat) == ("5B", True, True, "presets")


def test_classes_have_a_limit_apart_from_that_of_rooms(settings):
    settings.LIMITS = {"CLASSES": 2, "ROOMS": 1}
    teacher = account()
    for name in "AB":
        class_of(teacher=teacher, name=name)
    room_of(teacher)
    with refused("limit", "2 classes"):
        class_of(teacher=teacher, name="C")


def test_a_teacher_meets_the_whole_site_until_they_step_in():
    room, stranger = class_of("Ann"), guest()
    (ann,), teacher = room.pupils, room.host

    def meets():
        return [may_meet(teacher.pk, other.pk) for other in (stranger, ann)]

    assert (meets(), state_of(teacher).rooms[0].apart) == ([True, False], [teacher.pk])
    assert hidden_from(teacher, [ann.pk]) == set()
    client_of(teacher).post(room.url, {"do": "enter"})
    assert (meets(), state_of(teacher).rooms[0].apart) == ([False, True], [])
    rooms.step_out(teacher.pk, room.code, now())
    assert meets() == [True, False]


def test_a_pupil_has_no_way_out_of_the_class():
    room, stranger = class_of("Ann"), guest()
    (ann,) = room.pupils
    other_room, own_teachers = room_of(stranger), waiting(host=room.host)
    public = waiting(public=True)
    for way_out in (
        lambda: rooms.leave_room(ann.pk, room.code),
        lambda: rooms.step_out(ann.pk, room.code, now()),
        lambda: rooms.create_room(ann.pk, now()),
        lambda: rooms.join_room(ann.pk, other_room.code, ADDRESS, now()),
        lambda: hosting.host(ann.pk, now()),
        lambda: entering.join(ann.pk, own_teachers.pk, now()),
        lambda: entering.join(ann.pk, public.pk, now()),
        lambda: hosts.remove_member(room.host_id, room.code, ann.pk, now()),
        lambda: hosts.set_room(room.host_id, room.code, now(), closed=False),
        lambda: hosts.hand_over(room.host_id, room.code, ann.pk),
        lambda: rooms.leave_room(room.host_id, room.code),
    ):
        with refused("not-allowed"):
            way_out()
    for outsider in stranger, bot():
        assert not may_meet(ann.pk, outsider.pk)
    for maker, taker in (ann, stranger), (stranger, ann):
        go_online(maker)
        with refused("unavailable"):
            challenges.accept(taker.pk, challenges.invite(maker.pk, Terms(), now()).pk, now())


def test_two_classes_of_one_teacher_stay_apart():
    first = class_of("Ann")
    second = class_of("Bob", teacher=first.host, name="6A")
    (ann,), (bob,) = first.pupils, second.pupils
    tournaments = [class_tournament(first, ann), class_tournament(second, bob)]
    assert (may_meet(ann.pk, bob.pk), hidden_from(ann, [bob.pk])) == (False, {bob.pk})
    with refused("not-found"):
        entering.join(ann.pk, tournaments[1].pk, now())


def test_nobody_joins_by_the_code_until_the_teacher_lets_them():
    room, visitor = class_of("Ann"), guest()
    with refused("not-allowed"):
        rooms.join_room(visitor.pk, room.code, ADDRESS, now())
    opened = {"do": "save", "name": "5 B", "chat": "off", "is_open": "on"}
    client_of(room.host).post(f"{room.url}settings/", opened)
    link = re.search(r"/room/\S+class", client_of(room.host).get(f"{room.url}settings/").text)[0]
    assert "The teacher sees your name" in client_of(visitor).get(link).text
    assert client_of(visitor).post(link).url == room.url
    joined = Room.objects.get()
    assert (joined.name, joined.chat, may_meet(visitor.pk, room.pupils[0].pk)) == (
        "5 B",
        "off",
        True,
    )


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("how", ["leaves", "is removed", "archived"])
def test_whoever_leaves_is_an_outsider_again(how):
    room = class_of("Ann")
    (ann,), member = room.pupils, admit(room, guest())
    friends(ann, member)
    slow = online_game(ann, member, time_control="3d", played="e5 e1")
    tournament = class_tournament(room, ann, member)
    {
        "leaves": lambda: rooms.leave_room(member.pk, room.code),
        "is removed": lambda: hosts.remove_member(room.host_id, room.code, member.pk, now()),
        "archived": lambda: classes.archive_class(room.host_id, room.code, now()),
    }[how]()
    assert (may_meet(ann.pk, member.pk), hidden_from(member, [ann.pk])) == (False, {ann.pk})
    assert (Game.objects.get(pk=slow.pk).result, Friendship.objects.count()) == ("x", 0)
    with refused("not-allowed", "left the class"):
        say(member.pk, slow.pk, "Oops", now())
    for path in room.url, tournament.get_absolute_url(), ann.get_absolute_url():
        assert client_of(member).get(path).status_code == 404


def test_a_guest_member_who_signs_in_stays_a_member():
    room = class_of("Ann")
    merge_guest(admit(room, guest()), member := account())
    assert client_of(member).get(room.url).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_a_removed_account_brings_nothing_back_from_a_visit_as_a_guest():
    room = class_of("Ann")
    (ann,), removed = room.pupils, admit(room, account("Removed"))
    hosts.remove_member(room.host_id, room.code, removed.pk, now())
    visitor = admit(room, guest())
    friends(ann, visitor)
    slow = online_game(ann, visitor, time_control="3d", played="e5 e1")
    class_tournament(room, ann, visitor)
    merge_guest(visitor, removed)
    assert (may_meet(ann.pk, removed.pk), hidden_from(removed, [ann.pk])) == (False, {ann.pk})
    assert (Game.objects.get(pk=slow.pk).is_over, Friendship.objects.count()) == (True, 0)


def test_letting_an_entrant_back_in_lets_no_outsider_in():
    room = class_of("Ann", "Bob")
    (ann, bob), member = room.pupils, admit(room, guest("Max"))
    tournament = class_tournament(room, ann, bob, member)
    for player in bob, member:
        hosting.remove(room.host_id, tournament.pk, entry_of(player).pk, now())
    hosts.remove_member(room.host_id, room.code, member.pk, now())
    assert "Max" not in client_of(room.host).get(tournament.get_absolute_url()).text
    for player in bob, member:
        hosting.readmit(room.host_id, tournament.pk, entry_of(player).pk, now())
    assert [entry_of(one).state for one in (bob, member)] == ["paused", "removed"]


def test_a_teachers_ban_keeps_the_class_but_stops_its_cards():
    room = class_of("Ann")
    (ann,), teacher = room.pupils, client_of(room.host)
    tablet = client_of(ann)
    ban(room.host)
    assert [one.get(room.url).status_code for one in (tablet, client_of(ann))] == [404, 404]
    assert teacher.get(f"{room.url}cards/").status_code == 403
    lift_ban(room.host)
    assert [one.get(room.url).status_code for one in (teacher, client_of(ann))] == [200, 200]


def test_a_class_that_is_brought_back_beside_its_namesake_can_be_changed():
    old = class_of()
    classes.archive_class(old.host_id, old.code, now())
    class_of(teacher=old.host)
    classes.restore_class(old.host_id, old.code)
    saved = {"do": "save", "name": old.name, "chat": "off"}
    assert client_of(old.host).post(f"{old.url}settings/", saved).status_code == 302


def test_the_admin_lists_the_pupils_that_go_with_a_teacher(admin_client):
    teacher = class_of("Zebedee").host
    for path in f"games/player/{teacher.pk}", f"auth/user/{teacher.user_id}":
        assert "Zebedee" in admin_client.get(f"/admin/{path}/delete/").text


def test_an_archived_class_keeps_its_pupils_hidden_and_is_out_of_the_lobby():
    room = class_of("Ann")
    tournament = class_tournament(room, *room.pupils)
    teacher = client_of(room.host)
    teacher.post(f"{room.url}settings/", {"do": "archive"})
    assert hidden_from(None, [room.pupils[0].pk])
    assert state_of(room.host).rooms == []
    assert Tournament.objects.get(pk=tournament.pk).phase_at(now()) == "over"
    assert "Ann" in teacher.get(f"{room.url}pupils/").text
    assert teacher.post(room.url, {"do": "start"}).status_code == 409


@pytest.mark.parametrize("how", ["the class", "the teacher", "the pupil"])
def test_deleting_leaves_no_trace_of_a_pupil(how):
    room = class_of("Zebedee", "Bob")
    (pupil, bob), member = room.pupils, admit(room, account("Member"))
    hosts.set_room(room.host_id, room.code, now(), chat="free")
    win(*pair(class_tournament(room, pupil, bob)), pupil)
    kept = won_online(pupil, member)
    computer_game(pupil, played="e5")
    pass_lesson(pupil, "sending", now())
    say(pupil.pk, room.code, "I am Zebedee", now())
    say(bob.pk, room.code, "Hello", now())
    report(bob.pk, pupil.pk, Report.Reason.NAME, "", now())
    report(pupil.pk, bob.pk, Report.Reason.NAME, "", now())
    tablet, teacher = client_of(pupil), client_of(room.host)
    if how == "the teacher":
        erase_player(room.host, now())
    else:
        page = "settings" if how == "the class" else f"pupils/{pupil.pk}"
        teacher.post(f"{room.url}{page}/", {"do": "delete"})
    assert "Zebedee" not in everything_stored()
    assert tablet.get(room.url).status_code == 404
    if how != "the pupil":
        assert [one.objects.count() for one in (Room, Tournament)] == [0, 0]
        assert (list(Game.objects.all()), Player.objects.filter(is_pupil=True).count()) == (
            [kept],
            0,
        )


def test_only_the_teacher_opens_or_changes_the_teachers_pages():
    room = class_of("Ann")
    (ann,) = room.pupils
    pages = ["cards/", "pupils/", f"pupils/{ann.pk}/", "settings/"]
    member, other_teacher = admit(room, account("Member")), class_of().host
    for visitor, status in (ann, 403), (member, 403), (other_teacher, 404), (guest(), 404):
        client = client_of(visitor)
        assert {client.get(room.url + page).status_code for page in pages} == {status}
        before = everything_stored()
        for page in "", *pages[1:]:
            for action in "start", "task", "delete", "archive", "rename", "sign-out":
                fields = {"do": action, "task": "theme:block", "name": "Zed", "names": "Zed"}
                assert client.post(room.url + page, fields).status_code in (400, 403, 404)
        assert everything_stored() == before


def test_a_teacher_cannot_reach_another_classs_pupil_through_their_own():
    (ann,), own = class_of("Ann").pupils, class_of("Bob")
    teacher = client_of(own.host)
    assert teacher.post(f"{own.url}pupils/{ann.pk}/", {"do": "delete"}).status_code == 404
    assert "Ann" not in teacher.get(f"{own.url}cards/?pupil={ann.pk}").text


def test_the_page_that_deletes_an_account_warns_of_its_classes():
    teacher = account()
    client = client_of(teacher)
    assert "Your classes are deleted" not in client.get("/accounts/delete/").text
    class_of(teacher=teacher)
    assert "Your classes are deleted" in client.get("/accounts/delete/").text
