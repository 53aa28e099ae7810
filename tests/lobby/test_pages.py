import pytest
from django.test import Client

from games.models import Game, Player
from games.players.actions.sanctions import ban
from lobby.challenges.actions import challenges
from lobby.models import Challenge
from lobby.models.terms import Terms
from tests.factories import client_of, online_game
from tests.lobby.factories import now, outcome_of, room_of

GAME_PAGE = "/games/ultimate-tic-tac-toe/"


@pytest.fixture
def invitation(ann):
    return challenges.invite(ann.pk, Terms(side="x"), now())


def test_the_first_visit_to_the_lobby_makes_one_guest(client, db):
    client.get("/lobby/")
    assert Player.objects.get().name in client.get("/lobby/").text


def test_a_banned_player_is_told_so(ann):
    ban(ann)
    response = client_of(ann).get("/lobby/")
    assert (response.status_code, "banned" in response.text) == (403, True)


def test_the_game_page_counts_only_others_who_are_here(client, ann):
    assert ">1&nbsp;here&nbsp;now" in client.get(GAME_PAGE).text
    assert "here&nbsp;now" not in client_of(ann).get(GAME_PAGE).text


def test_fetching_an_invitation_takes_no_seat_and_makes_no_guest(client, invitation):
    url = invitation.get_absolute_url()
    assert client.head(url).status_code == 200
    assert "you play O" in client.get(url).text
    assert Client(enforce_csrf_checks=True).post(url).status_code == 403
    assert (outcome_of(invitation), Player.objects.count()) == ("", 1)


def test_the_first_to_post_plays_and_the_next_may_watch(client, invitation, ann):
    url = invitation.get_absolute_url()
    taken = client.post(url)
    game_url = Game.objects.get(x=ann).get_absolute_url()
    assert taken.url == client.post(url).url == client_of(ann).get(url).url == game_url
    late = Client().post(url)
    assert "already been accepted" in late.text
    assert game_url in late.text


def test_an_owner_who_opens_the_link_gets_it_to_share(invitation, ann):
    response = client_of(ann).get(invitation.get_absolute_url())
    assert response.url == f"/lobby/#invite={invitation.pk}"


def test_an_invitation_says_why_it_cannot_be_taken(client, invitation, ann):
    online_game(ann)
    assert "Ann is already in a game" in client.post(invitation.get_absolute_url()).text
    Challenge.objects.update(ends_at=now())
    assert "has expired" in client.get(invitation.get_absolute_url()).text


def test_only_an_invitation_has_a_page(client, ann, bob):
    direct = challenges.challenge_player(ann.pk, bob.pk, Terms(), now())
    assert client.post(direct.get_absolute_url()).status_code == 404


def test_a_room_link_joins_by_post_and_a_get_reveals_nothing(client, ann, bob):
    room = room_of(ann)
    assert client.get(room.get_absolute_url()).status_code == 200
    assert client.get("/room/AAA-AAA/").status_code == 200
    assert room.member_ids() == [ann.pk]
    assert client_of(bob).post(f"/room/{room.code.lower()}/").url == f"/lobby/#room={room.code}"
    assert sorted(room.member_ids()) == [ann.pk, bob.pk]


def test_wrong_room_links_count_as_wrong_codes(client, db):
    statuses = [client.post("/room/AAA-AAA/").status_code for _ in range(11)]
    assert statuses == [404] * 10 + [429]


@pytest.mark.parametrize("path", ["/room/%00/", "/room/short/qr.svg", "/invite/nothing/qr.svg"])
def test_a_malformed_link_is_not_found(client, db, path):
    assert client.get(path).status_code == 404


def test_links_have_qr_codes(client, invitation):
    for link in invitation.get_absolute_url(), "/room/K7M-4QX/":
        response = client.get(f"{link}qr.svg")
        assert (response["Content-Type"], "<svg" in response.text) == ("image/svg+xml", True)
