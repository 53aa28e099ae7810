"""Whoever waits is told on any page, and whoever cannot be told is not offered."""

import pytest

from games.models import Game
from games.play.actions.finish import abort
from games.players.actions.merge import merge_guest
from games.sockets.actions.connections import open_connections
from games.sockets.heartbeat import this_process
from lobby.challenges.actions import challenges, quick_match
from lobby.models.terms import Terms
from lobby.page.queries.state import Viewer, read_summaries
from lobby.presence.queries.roster import online_players
from tests.accounts.factories import account
from tests.factories import client_of, guest, online_game, refused
from tests.lobby.factories import go_online, now, online
from tests.sockets import db

pytestmark = pytest.mark.django_db(transaction=True)


def open_game_socket(player, game):
    open_connections(this_process.id, [(player, game.id)], now())


def state_of(player):
    viewer = Viewer(player.pk, None)
    return read_summaries([viewer], now())[viewer].state


def test_someone_with_only_a_games_socket_is_neither_listed_nor_challenged_nor_paired():
    other, watcher = online("Other"), guest("Watcher")
    open_game_socket(watcher, online_game())
    for player in watcher, other:
        quick_match.seek(player.pk, Terms(), now())
    assert list(online_players()) == [other]
    assert not Game.objects.of(watcher.pk).exists()
    with refused("unavailable"):
        challenges.challenge_player(other.pk, watcher.pk, Terms(), now())

    go_online(watcher)
    quick_match.pair_waiting(now())
    assert Game.objects.of(watcher.pk).of(other.pk).exists()


def test_a_seat_alone_lists_a_player_only_while_the_game_goes_on():
    other, game = online("Other"), online_game()
    open_game_socket(game.x, game)
    assert set(online_players()) == {other, game.x}
    abort(game.id, now(), game.x_id)
    assert list(online_players()) == [other]


@pytest.mark.parametrize("path", ["/", "/puzzles/", "/history/", "/nowhere/"])
def test_a_page_listens_for_calls_only_while_its_visitor_waits(path):
    maker = guest()
    client = client_of(maker)
    assert "data-waiting" not in client.get(path).text
    invitation = challenges.invite(maker.pk, Terms(), now())
    assert "data-waiting" in client.get(path).text
    game = challenges.accept(guest("Friend").pk, invitation.pk, now())
    assert "data-waiting" in client.get(path).text
    assert "data-waiting" in client_of(game.player(game.seats_of(maker.pk)[0].other)).get(path).text
    abort(game.id, now(), maker.pk)
    assert "data-waiting" not in client.get(path).text


async def test_the_calls_socket_tells_of_a_game_and_sends_no_roster(connect):
    maker, friend = await db(guest), await db(guest, "Friend")
    invitation = await db(challenges.invite, maker.pk, Terms(), now())
    socket = await connect("/ws/calls/", maker)
    assert (await socket.receive())["type"] == "state"
    game = await db(challenges.accept, friend.pk, invitation.pk, now())
    while not (state := await socket.receive()).get("live_games"):
        assert state["type"] == "state"
    assert state["live_games"] == [
        {
            "id": game.id,
            "opponent": "Friend",
            "waiting": True,
            "opponent_away": True,
            "opponent_is_bot": False,
            "ladder": False,
            "tournament_is_over": False,
        }
    ]


def test_both_games_are_shown_when_signing_in_brings_a_second():
    member, visitor = account(), guest("Visitor")
    games = [online_game(player, guest("Other")).id for player in (member, visitor)]
    merge_guest(visitor, member)
    state = state_of(member)
    assert [game.id for game in state.live_games] == games
