"""Puzzles made of the wins that a player's reviews show they missed."""

import pytest
from django.utils import timezone

from games.models import Game, PuzzleRating
from games.play.actions.finish import resign
from games.players.actions.merge import merge_guest
from games.training.practice.queries import Tally
from tests.accounts.factories import account
from tests.factories import client_of, guest, online_game
from tests.games.training.factories import imported, own_exercises, review, solution_of, solve
from tests.vectors import ENDGAMES, position_of

pytestmark = pytest.mark.django_db(transaction=True)

#: O wins with e9 alone, and plays e3.
BEFORE, SLIP = ENDGAMES[0], "e3"


@pytest.fixture
def player():
    """One who has imported that position with its slip, and had it reviewed."""
    owner = guest()
    review(imported(owner, position_of(BEFORE), SLIP))
    return owner


def test_a_missed_win_is_listed_solved_and_put_off_but_not_rated(player):
    (exercise,) = own_exercises(player)
    client, address = client_of(player), exercise.get_absolute_url()
    assert (exercise.position, exercise.missed_by) == (position_of(BEFORE), SLIP)
    assert exercise.length == (len(solution_of(exercise)) + 1) // 2
    assert client.get("/practice/", follow=True).context["rows"] == [(exercise.own, True, 0, 0)]
    page = client.get(address)
    assert page.context["page_data"]["nextUrl"] == "/practice/next/"
    assert client.get(page.context["analysis_url"]).status_code == 200

    assert not client.post(f"{address}move/", {"move": SLIP}).json()["isRight"]
    assert client.post(f"{address}move/", {"move": "e9"}).json()["isRight"]
    solve(player, exercise)
    assert client.get("/practice/", follow=True).context["tally"] == Tally(0, 1, 0)
    assert not PuzzleRating.objects.exists()


def test_it_is_nobody_elses_until_they_sign_in_as_its_owner(player, client):
    address, member = own_exercises(player)[0].get_absolute_url(), account()
    for stranger in client, client_of(member):
        assert stranger.get(address).status_code == 404
        assert stranger.post(f"{address}solution/").json()["refused"] == "not-found"
    merge_guest(player, member)
    assert client_of(member).get(address).status_code == 200


def test_it_gives_no_help_during_a_live_game(player):
    address = own_exercises(player)[0].get_absolute_url()
    online_game(player)
    client = client_of(player)
    for step in "move", "hint", "solution":
        assert client.post(f"{address}{step}/", {"move": "e9"}).json()["refused"] == "playing"
    for path in address, "/practice/":
        page = client.get(path).text
        assert "cannot help until your online game ends" in page
        assert "Win in" not in page
        assert "missedBy" not in page


def test_nor_at_the_position_of_anyones_rated_game(player):
    address, client = own_exercises(player)[0].get_absolute_url(), client_of(player)
    assert address in client.get("/practice/").text
    game = online_game(variant=BEFORE["variant"], played=BEFORE["moves"])
    Game.objects.filter(pk=game.pk).update(rated=True)
    assert address not in client.get("/practice/").text
    assert "A rated game is being played" in client.get(address).text
    assert client.post(f"{address}hint/").json()["refused"] == "live-position"


def test_each_side_of_an_online_game_gets_only_its_own_misses():
    x, o = guest(), guest()
    game = online_game(x, o, variant=BEFORE["variant"], played=f"{BEFORE['moves']} {SLIP}")
    review(resign(game.id, timezone.now(), o.pk))
    assert position_of(BEFORE) in [exercise.position for exercise in own_exercises(o)]
    for owner, side in (x, "x"), (o, "o"):
        assert {exercise.position.turn for exercise in own_exercises(owner)} <= {side}
