"""Making cards, and what signing in and out with one does to a shared browser."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from games.models import Game, Player
from games.players import card_sessions
from games.players.actions.erase import clear_idle_guests
from games.players.actions.sanctions import ban, lift_ban
from games.players.identity import find_player
from games.sockets.jobs import check_connections
from lobby.classes.actions import classes, pupils
from lobby.codes import spell_code
from tests.accounts.factories import account, finished_computer_game, sign_in, sign_up
from tests.factories import client_of, computer_game, guest, race, session_key_of
from tests.lobby.classes.factories import card_of, class_of
from tests.lobby.factories import now
from tests.sockets import db
from tests.vectors import SHORTEST_WIN

pytestmark = pytest.mark.django_db


def player_of(client):
    request = client.get("/conduct/").wsgi_request
    return find_player(request.session, request.user)


def use_card(client, pupil):
    return client.post("/card/", {"card": card_of(pupil)})


def names_in(room):
    return sorted(room.memberships.with_cards().values_list("player__name", flat=True))


def paste(room, text, **fields):
    return client_of(room.host).post(f"{room.url}pupils/", {"names": text, **fields}, follow=True)


def paste_and_agree(room, text):
    """To the first reading, if there is one."""
    page = paste(room, text)
    if readings := page.context["readings"]:
        return paste(room, "\n".join(readings[0]), checked="")
    return page


def test_a_pasted_list_becomes_a_sheet_of_cards():
    room = class_of()
    sheet = paste_and_agree(room, "Vorname\tName\nAnn\tAbel\n<b>Bo</b>\tBerg").text
    assert names_in(room) == ["<b>Bo</b>", "Ann"]
    for card in room.memberships.with_cards():
        assert spell_code(card.card) in sheet
    assert (sheet.count('class="segno"'), "<b>Bo" in sheet, "Abel" in sheet) == (2, False, False)


def test_no_list_makes_anything_until_it_is_checked():
    room = class_of()
    assert "Make these cards" in paste(room, "Class list\nAnn").text
    assert "Which are the first names?" in paste(room, "Abel, Ann\nBerg, Mary Jane").text
    assert names_in(room) == []
    paste(room, "Ann\r\nMary Jane\r\n", checked="")
    assert names_in(room) == ["Ann", "Mary Jane"]


def test_the_same_list_again_adds_only_latecomers():
    room = class_of("Ann", "Bob")
    before = list(map(card_of, room.pupils))
    page = paste_and_agree(room, "ann\nBob\nCy").text
    assert "These have cards already: ann · Bob" in page
    assert (names_in(room), list(map(card_of, room.pupils))) == (["Ann", "Bob", "Cy"], before)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Sam\nTom\nsam", "Two pupils would be called sam"),
        ("Tom\n" + "W" * 21, "1 to 20 characters"),
        ("12\n13", "There are no names"),
        ("\n".join(f"{first}{second}" for first in "ABCDEFGHIJ" for second in "aeiou"), "holds 50"),
        ("Tom\n" * 6000, "20000 characters"),
    ],
    ids=range(5),
)
def test_a_bad_list_is_refused_whole_and_given_back(text, said):
    room = class_of()
    page = paste_and_agree(room, text).text
    assert (said in page, text.strip() in page, names_in(room)) == (True, True, [])


@pytest.mark.django_db(transaction=True)
def test_a_list_sent_twice_at_once_makes_one_set():
    room = class_of()
    race(*[lambda: pupils.add_pupils(room.host_id, room.code, ["Ann", "Bob"], now())] * 2)
    assert names_in(room) == ["Ann", "Bob"]


def test_a_pupil_may_have_any_accounts_or_other_classs_name():
    first = class_of("Sam", teacher=account("Sam"))
    assert names_in(class_of("Sam", teacher=first.host, name="6A")) == names_in(first) == ["Sam"]


@pytest.mark.parametrize(
    "typed",
    [str.lower, spell_code, " ".join, lambda code: f"http://cave.test/card/#{spell_code(code)}"],
)
def test_a_card_signs_in_as_it_is_typed(client, typed):
    room = class_of("Ann")
    answer = client.post("/card/", {"card": typed(card_of(room.pupils[0]))})
    assert (answer.url, player_of(client)) == (room.url, room.pupils[0])


def test_guessing_is_stopped_even_at_the_right_code(client):
    (ann,) = class_of("Ann").pupils
    client.get("/card/")
    statuses = [client.post("/card/", {"card": "B" * 12}).status_code for _try in range(10)]
    assert (statuses, use_card(client, ann).status_code) == ([404] * 10, 429)
    assert player_of(client) is None


def test_a_class_of_40_signs_in_from_one_address_with_two_slips_each():
    for pupil in class_of(*(f"Pupil {number}" for number in range(40))).pupils:
        tablet = Client()
        tablet.get("/card/")
        for _slip in range(2):
            assert tablet.post("/card/", {"card": "B" * 12}).status_code == 404
        assert use_card(tablet, pupil).status_code == 302
        assert player_of(tablet) == pupil


def test_a_guest_is_set_aside_and_comes_back_whole():
    (ann, bob), visitor = class_of("Ann", "Bob").pupils, guest()
    own, tablet = computer_game(visitor, played="e5"), client_of(visitor)
    use_card(tablet, ann)
    assert own.pk not in tablet.get("/history/").text
    use_card(tablet, bob)
    assert player_of(tablet) == bob
    tablet.post("/card/sign-out/")
    assert (player_of(tablet), Game.objects.get().x) == (visitor, visitor)


def test_signing_out_leaves_nothing_in_the_session_or_the_cookies(client):
    (ann,) = class_of("Ann").pupils
    use_card(client, ann)
    client.post("/language/", {"language": "de"})
    client.post("/play/", {"mode": "computer", "level": 3, "side": "x", "variant": "standard"})
    assert Game.objects.get().x == ann
    old_cookie = client.cookies["sessionid"].value
    client.post("/card/sign-out/")
    assert dict(client.session.items()) == {}
    assert 'lang="en"' in client.get("/card/").text
    assert client.cookies["identity"].value == ""
    client.cookies["sessionid"] = old_cookie
    assert player_of(client) is None


def test_a_card_signs_an_account_out():
    room = class_of("Ann")
    tablet = client_of(room.host)
    use_card(tablet, room.pupils[0])
    assert tablet.get(f"{room.url}cards/").status_code == 403
    tablet.post("/card/sign-out/")
    assert player_of(tablet) is None


def test_a_pupil_can_neither_make_an_account_nor_sign_in_to_one():
    room = class_of("Ann")
    tablet = client_of(room.pupils[0])
    assert [one.status_code for one in (sign_up(tablet), sign_in(tablet, room.host))] == [403, 403]
    assert (player_of(tablet), User.objects.count()) == (room.pupils[0], 1)


def test_an_account_takes_nothing_of_the_pupil_who_was_signed_in():
    """As by the admin's form."""
    room, visitor = class_of("Ann"), guest()
    (ann,), tablet = room.pupils, client_of(visitor)
    games = [computer_game(one) for one in (ann, visitor)]
    use_card(tablet, ann)
    tablet.force_login(room.host.user)
    signed_in = player_of(tablet)
    assert signed_in.has_account
    assert [Game.objects.get(pk=game.pk).x for game in games] == [ann, signed_in]
    tablet.post("/accounts/logout/")
    assert player_of(tablet) is None


def test_a_forgotten_tablet_signs_itself_out(client, monkeypatch):
    (ann,) = class_of("Ann").pupils
    use_card(client, ann)
    later = timezone.now() + card_sessions.LASTS
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert player_of(client) is None


def test_a_replaced_card_stops_everywhere_and_only_once(client):
    room = class_of("Ann", "Bob")
    (ann, bob), teacher = room.pupils, client_of(room.host)
    old, tablets = card_of(ann), [client_of(ann), client_of(bob)]
    replace = {"do": "replace", "card": old}
    teacher.post(f"{room.url}pupils/{ann.pk}/", replace)
    new = card_of(ann)
    sheet = teacher.post(f"{room.url}pupils/{ann.pk}/", replace, follow=True).text
    assert (card_of(ann), spell_code(new) in sheet, "Bob" in sheet) == (new, True, False)
    assert list(map(player_of, tablets)) == [None, bob]
    assert client.post("/card/", {"card": old}).status_code == 404
    assert player_of(client_of(ann)) == ann


async def test_a_stopped_card_loses_its_sockets_and_opens_no_more(connect):
    room = await db(class_of, "Ann")
    (ann,) = room.pupils
    tablet = await db(session_key_of, ann)
    socket = await connect("/ws/calls/", session=tablet)
    assert (await socket.next("state"))["me"]["name"] == "Ann"
    await db(pupils.replace_card, room.host_id, room.code, ann.pk, await db(card_of, ann))
    assert await socket.close_code()
    again = await connect("/ws/calls/", session=tablet)
    assert (await again.receive())["code"] == "no-player"


async def test_an_open_socket_ends_with_its_sign_in(connect, monkeypatch):
    (ann,) = (await db(class_of, "Ann")).pupils
    socket = await connect("/ws/calls/", ann)
    await socket.next("state")
    await check_connections()
    await socket.send("sync")
    await socket.next("state")
    later = timezone.now() + card_sessions.LASTS
    monkeypatch.setattr(timezone, "now", lambda: later)
    await check_connections()
    assert await socket.close_code()


def test_no_page_offers_a_pupil_an_account():
    (ann,) = class_of("Ann").pupils
    finished_computer_game(ann, SHORTEST_WIN)
    tablet = client_of(ann)
    for path in (
        "",
        "profile/",
        "history/",
        "accounts/",
        "leaderboards/",
        "bots/",
        "lobby/",
        "host/",
    ):
        assert not re.search("/accounts/(login|signup|show-)", tablet.get(f"/{path}").text), path


def test_the_teacher_signs_every_card_out():
    room = class_of("Ann", "Bob")
    tablets = list(map(client_of, room.pupils))
    client_of(room.host).post(f"{room.url}settings/", {"do": "sign-out"})
    assert list(map(player_of, tablets)) == [None, None]


def test_an_archived_classs_cards_work_again_once_it_is_back(client):
    room = class_of("Ann")
    (ann,) = room.pupils
    use_card(client, ann)
    classes.archive_class(room.host_id, room.code, now())
    assert (player_of(client), use_card(client, ann).status_code) == (None, 409)
    classes.restore_class(room.host_id, room.code)
    use_card(client, ann)
    assert player_of(client) == ann


def test_a_pupils_ban_marks_no_tablet_and_keeps_their_card():
    (ann,) = class_of("Ann").pupils
    tablet = client_of(ann)
    ban(ann)
    tablet.post("/card/sign-out/")
    assert "ban" not in tablet.cookies
    lift_ban(ann)
    assert player_of(client_of(ann)) == ann


def test_an_idle_pupil_is_kept():
    (ann,) = class_of("Ann").pupils
    clear_idle_guests(now() + timedelta(days=400))
    assert Player.objects.filter(pk=ann.pk).exists()


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/accounts/", {"name": "Rude"}),
        ("/accounts/delete/", {"name": "Ann"}),
        ("/bots/", {"name": "Toe"}),
        ("/tournaments/", {}),
    ],
)
def test_a_pupil_cannot_rename_delete_or_make_anything(path, fields):
    (ann,) = class_of("Ann").pupils
    assert client_of(ann).post(path, fields).status_code in (200, 302, 403)
    ann.refresh_from_db()
    assert (ann.name, ann.bots.count(), ann.tournaments_hosted.count()) == ("Ann", 0, 0)
