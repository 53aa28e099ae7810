"""A game, and the lists of a player's and a tournament's, against what their pages show."""

import re

import pytest
from django.test import Client

from games.models import Game, Mode, Player
from games.players.actions.merge import merge_guest
from games.players.actions.players import show_games
from lobby.rooms.actions import hosts
from lobby.tournaments.actions import hosting
from tests.accounts.factories import account, finished_computer_game, won_online
from tests.api.schema import ask
from tests.factories import bot, client_of, guest, ladder_game, same_device_game
from tests.lobby.factories import go_online, now, room_of
from tests.lobby.tournaments.factories import entry_of, pair, running, win
from tests.vectors import SHORTEST_WIN

pytestmark = pytest.mark.django_db


def names(game):
    return game["x"]["name"], game["o"]["name"]


def present(name):
    go_online(player := guest(name))
    return player


def games_of(client, player, **query):
    return ask(client, f"players/{player.pk}/games/", **query)


def linked_games(page):
    return list(dict.fromkeys(re.findall(r'href="/play/(\w{12})/"', page.text)))


def test_a_game_has_its_seats_its_moves_and_its_end(client):
    game = won_online(account("Maple"), account("Birch"), time_control="3+2", rated=True)
    shown = ask(client, f"games/{game.pk}/")
    expected = {"id": game.pk, "mode": "online", "moves": ["e5", "e1"], "time_control": "3+2"}
    expected |= {"result": "x", "reason": "resignation", "rated": True, "ladder": False}
    assert expected.items() <= shown.items()
    assert shown["x"] == {
        "name": "Maple",
        "stand_in": None,
        "bot": False,
        "rating": 1500,
        "provisional": True,
        "rating_change": game.x_rating_change,
    }


def test_a_games_link_tells_neither_whose_it_is_nor_a_solo_rating(client):
    player = account("Maple")
    both_seats, solo = same_device_game(player), finished_computer_game(player, SHORTEST_WIN)
    private = dict.fromkeys(["solo_rating", "solo_change", "opponent_rating"], 7777)
    Game.objects.filter(pk=solo.pk).update(id="solo", matched=True, **private)
    player.best_scores.update(game="solo")
    assert names(ask(client, f"games/{both_seats.pk}/")) == ("Player X", "Player O")
    shown = ask(Client(headers={"Accept-Language": "de"}), "games/solo/")
    assert names(shown) == ("Maple", "Computer, Match me")
    assert "7777" not in str(shown)


def test_a_bots_games_are_public_and_say_which_seat_is_a_bots(client):
    deep, person = bot(), guest()
    challenged = won_online(person, deep)
    on_ladder = ladder_game(deep, "snail")
    latest, first = games_of(client, deep)
    assert (latest["id"], latest["ladder"], latest["opponent"]) == (on_ladder.pk, True, None)
    assert (latest["x"]["bot"], latest["o"]["bot"], latest["o"]["stand_in"]) == (
        True,
        False,
        "computer",
    )
    assert (first["id"], first["side"], first["opponent"]) == (challenged.pk, "o", person.pk)
    assert (first["x"]["bot"], first["o"]["bot"]) == (False, True)


class TestPlayersGames:
    @pytest.fixture
    def rival(self, player):
        rival = guest("Rival")
        won_online(player, rival), won_online(account("Third"), player)
        finished_computer_game(player, SHORTEST_WIN), same_device_game(player, played="e5")
        return rival

    def test_ones_own_are_the_whole_history(self, player, rival):
        own = client_of(player)
        listed = [game["id"] for game in games_of(own, player)]
        assert listed == linked_games(own.get("/history/"))
        assert len(listed) == 4

    @pytest.mark.parametrize("is_banned", [False, True])
    @pytest.mark.parametrize(("is_shown", "counts"), [(True, [2, 2]), (False, [1, 0])])
    def test_others_get_what_the_players_page_lists(
        self, player, rival, is_shown, counts, is_banned
    ):
        show_games(player, is_shown=is_shown)
        Player.objects.filter(pk=player.pk).update(banned=is_banned)
        for viewer, count in zip([rival, guest()], counts, strict=True):
            client = client_of(viewer)
            listed = [game["id"] for game in games_of(client, player)]
            assert listed == linked_games(client.get(player.get_absolute_url(), {"all": 1}))
            assert len(listed) == count

    def test_with_no_cookie_only_a_shown_list_opens(self, client, player, rival):
        assert games_of(client, player)["refused"] == "not-allowed"
        show_games(player, is_shown=True), show_games(rival, is_shown=True)
        assert {game["mode"] for game in games_of(client, player)} == {Mode.ONLINE}
        assert games_of(client, rival)["refused"] == "not-found"  # a guest's is not public

    def test_a_hidden_player_is_nobody_and_leaves_no_number_in_anothers_list(self, client, player):
        pupil = account("Pupil")
        won_online(player, pupil)
        show_games(player, is_shown=True), show_games(pupil, is_shown=True)
        assert games_of(client, player)[0]["opponent"] == pupil.pk
        running(pupil)
        assert games_of(client, pupil) == games_of(client, Player(pk=987_654))
        (game,) = games_of(client, player)
        assert (names(game), game["opponent"]) == (("Maple", "Anonymous"), None)
        assert games_of(client_of(player), player)[0]["opponent"] == pupil.pk

    def test_a_guests_number_goes_on_working_once_they_sign_in(self, player):
        game = won_online(former := guest(), guest())
        merge_guest(former, player)
        assert [one["id"] for one in games_of(client_of(player), former)] == [game.pk]


class TestTournamentsGames:
    def games_in(self, client, tournament, **query):
        return ask(client, f"tournaments/{tournament.pk}/games/", **query)

    def test_they_are_those_of_its_page_under_the_names_there(self, client):
        teacher, pupils = guest("Teacher"), [present(name) for name in ("Ann", "Bob", "Cat", "Dan")]
        room = room_of(teacher, *pupils)
        hosts.rename_member(room.host_id, room.code, pupils[0].pk, "Ann B.")
        tournament = running(*pupils, host=teacher)
        first, second = pair(tournament)
        win(first, first.x)
        hosting.remove(teacher.pk, tournament.pk, entry_of(pupils[3]).pk, now())
        listed = self.games_in(client, tournament)
        page = client.get(f"/tournaments/{tournament.pk}/games/")
        assert [(game["id"], *names(game), game["counted"]) for game in listed] == [
            (one.game_id, x, o, bool(one.result)) for one, x, o in page.context["rows"]
        ]
        seats = {(game[side]["name"], game[side]["stand_in"]) for game in listed for side in "xo"}
        assert seats == {
            ("Ann B.", None),
            ("Bob", None),
            ("Cat", None),
            ("Removed player", "anonymous"),
        }
        # A game's own link opens neither the class's names nor the tournament.
        alone = [ask(client, f"games/{game.pk}/") for game in (first, second)]
        assert {name for game in alone for name in names(game)} == {"Anonymous", "Dan"}
        assert tournament.pk not in str(alone)

    def test_a_game_that_went_with_its_players_is_left_out(self, client):
        tournament = running(present("Ann"), present("Bob"))
        pair(tournament)[0].delete()
        assert self.games_in(client, tournament) == []
