"""The private link by which a host gets back in."""

import pytest
from django.contrib.auth.models import User
from django.test import Client

from games.models import Player
from games.players.actions.merge import merge_guest, sign_in
from games.players.actions.sanctions import ban
from lobby.models import HostLink, Room, Tournament
from lobby.presence.queries.circles import circles_of
from lobby.rooms.actions import hosts
from tests.accounts.factories import account
from tests.factories import client_of, guest, online_game
from tests.lobby.factories import now, room_of, state_of
from tests.lobby.tournaments.factories import standings, waiting

pytestmark = pytest.mark.django_db


def link_of(host):
    return HostLink.objects.get(host=host).get_absolute_url()


def test_a_teacher_gets_their_hidden_room_and_its_tournament_back_together(client, ann, bob):
    teacher = guest("Teacher")
    own_game = online_game(teacher, guest(), time_control="1d")
    room = room_of(teacher, ann, bob)
    hosts.set_room(teacher.pk, room.code, now(), closed=True, locked=True)
    hosts.rename_member(teacher.pk, room.code, ann.pk, "Desk 4")
    tournament, link = waiting(ann, host=teacher), link_of(teacher)
    before, players = circles_of([ann.pk, bob.pk], now()), Player.objects.count()
    assert "Host from this browser" in client.get(link).text
    assert (Player.objects.count(), Room.objects.get().host) == (players, teacher)

    for _ in range(2):
        assert client.post(link).url == tournament.get_absolute_url()
    back = Tournament.objects.get().host
    assert (back != teacher, Room.objects.get().host) == (True, back)
    assert circles_of([ann.pk, bob.pk], now()) == before
    assert before[ann.pk] == {room.code, tournament.pk}
    assert circles_of([back.pk], now())[back.pk] == {room.code}
    assert [one.name for one in state_of(back).rooms[0].members] == ["Desk 4", "Bob", back.name]
    assert standings(tournament) == [("Desk 4", 0)]
    assert (own_game.x, state_of(teacher).rooms) == (teacher, [])
    assert (
        client_of(teacher).post(tournament.get_absolute_url(), {"do": "start"}).status_code == 403
    )
    assert client.post(tournament.get_absolute_url(), {"do": "start"}).status_code == 302


def test_a_rooms_link_leads_to_the_room_and_works_again(ann):
    room, link = room_of(ann), link_of(ann)
    for _ in range(2):
        assert Client().post(link).url == f"/lobby/#room={room.code}"
    assert room.member_ids() == [Player.objects.latest("pk").pk]


def test_a_room_that_was_handed_over_stays_apart_and_its_new_host_has_a_link(client, ann, bob):
    hosts.hand_over(ann.pk, room_of(ann, bob).code, bob.pk)
    client.post(link_of(ann))
    assert Room.objects.get().host == bob
    client.post(link_of(bob))
    assert (Room.objects.get().host != bob, Room.objects.get().handed_over) == (True, True)


def test_only_its_host_is_shown_it_and_never_on_the_projector(client, ann):
    tournament = waiting(ann)
    link, address = link_of(tournament.host), tournament.get_absolute_url()
    paths = [address, "/host/", f"{address}projector/", "/accounts/download/"]
    assert [link in client_of(tournament.host).get(path).text for path in paths] == [
        True,
        True,
        False,
        False,
    ]
    assert not any(link in one.get(path).text for one in (client, client_of(ann)) for path in paths)


def test_an_account_needs_none():
    tournament = waiting(host=account())
    assert not HostLink.objects.exists()
    assert "private link" not in client_of(tournament.host).get(tournament.get_absolute_url()).text


ENDS = {
    "replaced": lambda host: client_of(host).post("/host/"),
    "signed up": lambda host: sign_in(User.objects.create(username="new"), host),
    "signed in": lambda host: merge_guest(host, account()),
    "banned": ban,
    "used by an account": lambda host: client_of(account()).post(link_of(host)),
}


@pytest.mark.parametrize("how", ENDS)
def test_it_stops_working(client, ann, how):
    waiting(host=ann)
    link = link_of(ann)
    ENDS[how](ann)
    players = Player.objects.count()
    assert [client.get(link).status_code, client.post(link).status_code] == [404, 404]
    assert Player.objects.count() == players


def test_its_replacement_works(client, ann):
    tournament = waiting(host=ann)
    client_of(ann).post("/host/")
    assert client.post(link_of(ann)).url == tournament.get_absolute_url()


def test_a_strangers_link_cannot_join_their_room_to_a_teachers(ann, bob):
    room = room_of(ann)
    room_of(bob)
    assert client_of(bob).post(link_of(ann)).status_code == 403
    assert Room.objects.get(pk=room.pk).host == ann
