"""What the home page says to whom."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from games.models import SoloRating
from games.study.insights.report import FEWEST_GAMES
from tests.accounts.factories import account, finished_computer_game, wins_for, won_online
from tests.factories import client_of, computer_game, guest
from tests.games.training.factories import solve, todays

pytestmark = pytest.mark.django_db


def home_of(player):
    return client_of(player).get("/")


def test_a_guest_who_has_not_moved_is_still_a_newcomer():
    player = guest()
    computer_game(player)
    assertContains(home_of(player), "Nine boards.")


def test_someone_returning_gets_only_the_cards_that_have_something_to_say():
    player = guest()
    computer_game(player, played="e5 e1")
    page = home_of(player)
    for shown in "Welcome back", "Unfinished game", "Solve it to start a streak.":
        assertContains(page, shown)
    for absent in "Nine boards.", "Solo rating", "Online rating", "is due", "what to work on":
        assertNotContains(page, absent)


def test_insights_are_offered_only_after_as_many_games_as_they_need():
    player = guest()
    for _ in range(FEWEST_GAMES):
        assertNotContains(home_of(player), "what to work on")
        finished_computer_game(player, wins_for("x")[0])
    assertContains(home_of(player), "what to work on")


def test_a_solved_puzzle_is_not_offered_again_and_starts_the_streak():
    player = guest()
    solve(player, todays())
    page = home_of(player)
    assertContains(page, "Today’s is done.")
    assertContains(page, "1 day in a row")


def test_both_kinds_of_rating_are_shown_in_a_fixed_number_of_queries():
    player, opponent, counts = account(), account("Amber Lynx"), []
    SoloRating.objects.create(player=player, rating=800, games=20, peak=800)
    client = client_of(player)
    for _ in range(2):
        won_online(player, opponent, rated=True)
        finished_computer_game(player, wins_for("x")[0])
        client.get("/")
        with CaptureQueriesContext(connection) as queries:
            page = client.get("/")
        counts.append(len(queries))
        assertContains(page, "Online rating", count=1)
        assertContains(page, "Solo rating", count=1)
    assert counts[0] == counts[1]
