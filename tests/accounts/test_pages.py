"""History, profile and leaderboards, as pages."""

import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from games.models import Game, Mode, Player
from games.models.standings import DaysRating
from games.results.chart import LineChart
from tests.accounts.factories import (
    account,
    finished_computer_game,
    rated_account,
    sign_up,
    wins_for,
    won_online,
)
from tests.factories import client_of, computer_game, guest, same_device_game

pytestmark = pytest.mark.django_db

PAGES = ["/history/", "/profile/", "/leaderboards/"]


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", response.text)).split())


def follow(client, page, label):
    address = re.search(rf'href="([^"]*)"[^>]*>{label}<', page.text)[1]
    return client.get(f"/history/?{html.unescape(address).partition('?')[2]}")


def ids_on(page):
    return [entry.game.id for entry in page.context["page"].entries]


@pytest.mark.parametrize("path", [*PAGES, "/accounts/", "/privacy/", "/accounts/login/"])
def test_reading_a_page_creates_no_player(client, path):
    assert client.get(path).status_code == 200
    assert not Player.objects.exists()


def test_a_history_entry_says_how_the_game_went():
    player = account()
    game = won_online(account("<i>Lynx</i>"), player, rated=True, time_control="5+3")
    computer_game(player, level=3, variant="most-boards", played="e5 e1")
    page = client_of(player).get("/history/")
    text = text_of(page)
    assert "<i>Lynx</i> 1500? Lost by resignation as O · rating −162" in text
    assert f"Standard · 5+3 · 1 move {game.created_at.day} {game.created_at:%b %Y} Replay" in text
    assert "Computer, level 3 (Owl) Unfinished as X Most boards wins" in text
    assertContains(page, 'class="diagram"', count=2)
    assertContains(page, ">Continue<", count=1)
    assertNotContains(page, "You are a guest")


def test_an_imported_game_is_marked():
    game = same_device_game(played="e5")
    Game.objects.update(mode=Mode.IMPORTED, tags={"X": "<b>First</b>", "O": "Second"})
    page = client_of(game.x).get("/history/")
    assert "<b>First</b> against Second" in text_of(page)
    assertContains(page, '<span class="tag">Imported</span>')


def test_a_guest_sees_only_this_browsers_games_and_is_told_so():
    mine, theirs = same_device_game(), same_device_game(account())
    query = {"player": theirs.x_id, "user": theirs.x.user_id}
    page = client_of(mine.x).get("/history/", query)
    assert ids_on(page) == [mine.id]
    assertContains(page, "You are a guest, known only to this browser.")


def test_paging_keeps_the_filters_and_a_filter_starts_at_the_first_page():
    player = guest()
    same_device_game(player)
    games = [computer_game(player).id for _ in range(21)][::-1]
    client = client_of(player)
    first = follow(client, client.get("/history/"), "Computer")
    second = follow(client, first, "Older games")
    assert (ids_on(first), ids_on(second)) == (games[:20], games[20:])
    assert ids_on(follow(client, second, "Newer games")) == games[:20]
    assert ids_on(follow(client, second, "Unfinished")) == games[:20]
    assertContains(follow(client, second, "Won"), "No games match")
    assert follow(client, second, "Computer").context["is_narrowed"] is False


@pytest.mark.parametrize(
    "path",
    [
        "/history/?mode=chess",
        "/history/?before=yesterday_abc",
        "/history/?after=2026-01-01T00:00:00Z_%00",
        "/history/?after=0001-01-01T00:00:00%2B14:00_abc",
        "/leaderboards/?level=6",
        "/leaderboards/?variant=",
    ],
)
def test_a_broken_link_says_what_is_wrong_with_it(path):
    assertContains(client_of(guest()).get(path), "This link has no valid", status_code=400)


def test_the_profile_marks_a_provisional_rating_and_charts_it():
    player = account()
    won_online(player, account("Amber Lynx"), rated=True)
    page = client_of(player).get("/profile/")
    assert "Rating 1662?provisional" in text_of(page)
    assertContains(page, "Your rating went from 1500 to 1662")


def test_the_profile_shows_only_what_there_is():
    player = guest()
    client = client_of(player)
    assert "your results will be counted here" in text_of(client.get("/profile/"))
    finished_computer_game(player, wins_for("o")[0])
    page = client.get("/profile/")
    assertContains(page, 'class="shares"', count=1)
    for absent in "Wins", "Online rating", "Quickest wins", "will be counted here":
        assert absent not in text_of(page)
    finished_computer_game(player, wins_for("x")[0])
    assert "Quickest wins" in text_of(client.get("/profile/"))


@pytest.mark.parametrize("ratings", [[1500, 1500], [1500, 1662, 1400], [-20, 3100], [1499, 1501]])
def test_the_chart_fits_any_ratings(ratings):
    chart = LineChart(ratings)
    xs, ys = zip(*(map(float, point.split(",")) for point in chart.line.split()), strict=True)
    assert (xs[0], xs[-1]) == (0, 100)
    assert all(0 <= y <= 100 for y in ys)
    assert ys.index(min(ys)) == ratings.index(max(ratings))
    assert 2 <= len(chart.grid) <= 6


def test_a_guests_best_score_is_listed_once_they_sign_in(client):
    player = guest()
    game = finished_computer_game(player, wins_for("x")[0])
    own, moves = client_of(player), (game.ply + 1) // 2
    assert f"Your best is {moves} moves. Sign in to list it." in text_of(own.get("/leaderboards/"))
    assertNotContains(client.get("/leaderboards/"), "Quiet Otter")
    sign_up(own)
    assert f"You are number 1, with {moves} moves." in text_of(own.get("/leaderboards/"))
    assertContains(client.get("/leaderboards/"), f'href="/play/{game.id}/"')
    assertNotContains(client.get("/leaderboards/?level=3"), "Quiet Otter")


def opening_lists(client, query=""):
    """The leaderboards' headings in order, and the filters that are on."""
    text = client.get(f"/leaderboards/{query}").text
    headings = re.findall(r'<h2 class="card-title" id="(\w+)"', text)
    return headings, re.findall(r'class="chip"[^>]* aria-current="true">(.*?)<', text)


def test_empty_leaderboards_say_how_to_get_on_one(client):
    assert opening_lists(client) == (["scores", "ratings"], ["1 Beginner", "Standard", "Live"])
    text = text_of(client.get("/leaderboards/"))
    assert "Beat this level to set a score. Sign in to list it." in text
    assert "Sign in and play rated games to earn your place." in text


def test_leaderboards_open_on_lists_that_have_entries_unless_the_address_names_one(client):
    leader, banned = account("Amber Lynx"), rated_account("Rude Fox", 1700)
    for unlisted in guest(), banned:
        finished_computer_game(unlisted, wins_for("x")[0], level=1)
    Player.objects.filter(pk=banned.pk).update(banned=True)
    DaysRating.objects.create(
        player=leader, rating=1600, deviation=60, opponents=10, played_at=timezone.now()
    )
    days = "Days per move"
    assert opening_lists(client) == (["ratings", "scores"], [days, "1 Beginner", "Standard"])

    finished_computer_game(leader, wins_for("x")[0], level=3)
    leader.best_scores.update(variant="most-boards")
    assert opening_lists(client) == (["scores", "ratings"], ["3 Club", "Most boards wins", days])
    for level in 5, 4:
        finished_computer_game(leader, wins_for("x")[0], level=level)
    assert opening_lists(client)[1] == ["4 Expert", "Standard", days]
    assert opening_lists(client, "?level=2&pace=live")[1] == ["2 Casual", "Standard", "Live"]


@pytest.mark.parametrize(("path", "most"), list(zip(PAGES, (7, 9, 10), strict=True)))
def test_more_games_take_no_more_queries(path, most):
    player = rated_account("Cobalt Fox", 1000)
    client = client_of(player)

    def queries_after_meeting(opponents):
        for n in opponents:
            opponent = rated_account(f"Opponent {n}", 1500 + n)
            won_online(*((player, opponent) if n % 2 else (opponent, player)), rated=True)
            finished_computer_game(opponent, wins_for("x")[1])
            finished_computer_game(player, wins_for("x")[0], level=2 + n % 4)
        client.get(path)  # the day's first visit also renews the session
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        return len(queries)

    assert queries_after_meeting([0]) == queries_after_meeting(range(1, 25)) <= most
