"""Moves' times in reviews, exports and the download."""

import pytest
from django.utils import timezone, translation

from games.engine import Mark, Position, format_fen
from games.models import Game
from games.play.actions.finish import resign
from games.study.reviews.move_times import average_time, in_words
from tests.factories import client_of, guest, online_game
from tests.games.study.test_export_all import export, paste

pytestmark = pytest.mark.django_db

SECONDS = [None, 0.4, 75, 3, 5]


@pytest.fixture
def game():
    game = online_game(time_control="7+2", played="e5 e1 a9 i5 e3")
    game = resign(game.id, timezone.now(), game.o_id)
    game.move_seconds = SECONDS
    game.save()
    return game


def review_of(game):
    return client_of(game.x).get(f"/play/{game.id}/review/")


def test_a_review_has_each_time_and_each_sides_average(game):
    page = review_of(game)
    assert page.context["page_data"]["moveTimes"] == ["", "0.4 s", "1 min 15 s", "3.0 s", "5.0 s"]
    assert all(f"Average time</dt><dd>{time}<" in page.text for time in ("40 s", "1.7 s"))


def test_an_old_game_says_nothing_of_times(game):
    Game.objects.update(move_times="")
    assert "Average time" not in review_of(game).text
    assert "{" not in export(game.x).text
    assert client_of(game.x).get("/accounts/download/").json()["games"][0]["move_seconds"] is None


def test_the_sides_are_right_in_a_game_that_o_began():
    start = format_fen(Position().play("a1"))
    game = Game(variant="standard", start=start, moves="a5 e1 a9", move_times="10 - 20")
    assert [average_time(game, side) for side in Mark] == ["", "1.5 s"]


def test_a_time_is_rounded_to_what_matters():
    said = [in_words(seconds) for seconds in (9.94, 9.96, 59.6, 3599.6, 7190, 200_000)]
    assert said == ["9.9 s", "10 s", "1 min 0 s", "1 h 0 min", "2 h 0 min", "55 h 33 min"]
    with translation.override("de"):
        assert in_words(0.4).startswith("0,4")


def test_an_export_keeps_them_and_makes_no_second_game(game):
    text, other = export(game.x).text, guest()
    assert "1. e5 e1 {0.4s} 2. a9 {75.0s} i5 {3.0s} 3. e3 {5.0s} 1-0" in text
    assert paste(other, text) == "Imported 1 game."
    assert Game.objects.get(x=other).move_seconds == SECONDS
    for player in game.x, other:
        assert paste(player, export(other).text).startswith("Skipped 1 game")
        assert paste(player, text.replace(" {0.4s}", "")).startswith("Skipped 1 game")


def test_the_download_has_them(game):
    (downloaded,) = client_of(game.x).get("/accounts/download/").json()["games"]
    assert (downloaded["time_control"], downloaded["move_seconds"]) == ("7+2", SECONDS)
