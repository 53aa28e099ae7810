"""The daily puzzle's result, its link and its calendar."""

import io
import re
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone
from PIL import Image

from games.models import DailySchedule, Player
from games.players.actions.merge import merge_guest
from games.training.puzzles import actions
from games.training.puzzles.queries.exercises import daily, daily_schedule
from games.training.puzzles.schedule import Schedule
from tests.accounts.factories import account
from tests.factories import client_of, guest
from tests.games.training.factories import solution_of, solve, wrong_move

pytestmark = pytest.mark.django_db

NOON = datetime(2027, 2, 3, 12, tzinfo=UTC)
TODAY, DAY = NOON.date(), timedelta(days=1)
ADDRESS, TOMORROWS = "/puzzles/2027-02-03/", "/puzzles/2027-02-04/"


@pytest.fixture(autouse=True)
def _at_noon(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: NOON)


def result(client):
    progress = client.get(f"{ADDRESS}progress/").json()
    return len(progress["misses"]) + 1, len(progress["hints"]), progress["inCalendar"]


def miss(client, try_id):
    client.post(f"{ADDRESS}move/", {"move": wrong_move(daily(TODAY)), "try": try_id})


def solve_on_time(player, *days_ago):
    for then in (NOON - days * DAY for days in days_ago):
        solve(player, daily(then.date()), then)


def open_graph(page):
    return dict(re.findall(r'<meta property="og:(\w+)" content="([^"]*)"', page.text))


def test_a_step_that_is_sent_again_counts_once_and_one_that_is_played_again_twice():
    player, line = guest(), solution_of(daily(TODAY))
    client = client_of(player)
    for _ in range(2):
        miss(client, "a" * 12)
        miss(client, "b" * 12)
        client.post(f"{ADDRESS}hint/")
        client.post(f"{ADDRESS}move/", {"move": line[0]})
        client.post(f"{ADDRESS}hint/", {"line": " ".join(line[:2])})
    solve_on_time(player, 0)
    assert result(client) == (3, 2, True)


@pytest.mark.parametrize("try_id", ["", "\x00" * 12, "a" * 5000])
def test_a_move_with_no_proper_id_is_known_by_its_cell(client, try_id):
    miss(client, try_id)
    miss(client, "")
    assert result(client) == (2, 0, False)


def test_the_count_has_a_limit(monkeypatch, client):
    monkeypatch.setattr(actions, "MOST_MISSES", 2)
    for letter in "abc":
        miss(client, letter * 12)
    assert result(client)[0] == 3


def test_playing_it_again_leaves_the_result_alone():
    solve_on_time(player := guest(), 0)
    client = client_of(player)
    miss(client, "a" * 12)
    for step in "hint", "solution":
        client.post(f"{ADDRESS}{step}/")
    assert result(client) == (1, 0, True)


@pytest.mark.parametrize(
    ("members_steps", "expected"),
    [("miss", (3, 0, True)), ("hint", (2, 1, True)), ("solve", (1, 0, True))],
)
def test_signing_in_adds_up_the_tries_at_an_unsolved_puzzle(members_steps, expected):
    visitor, member, exercise = guest(), account(), daily(TODAY)
    steps = {"miss": actions.note_wrong_move, "hint": actions.note_hint, "solve": solve}
    steps[members_steps](member, exercise, NOON)
    actions.note_wrong_move(visitor, exercise, NOON, "a" * 12)
    solve_on_time(visitor, 0)
    merge_guest(visitor, member)
    assert result(client_of(member)) == expected
    (kept,) = client_of(member).get("/accounts/download/").json()["puzzles"]
    assert (len(kept["misses"]) + 1, kept["solved_day"]) == (expected[0], str(TODAY))


def test_a_late_solve_is_in_the_week_and_the_calendar_but_in_no_streak():
    solve_on_time(player := guest(), 0, 2, 7)
    solve(player, daily(TODAY - DAY), NOON)
    actions.note_solution(player, copied := daily(TODAY - 3 * DAY), NOON)
    solve(player, copied, NOON)
    client = client_of(player)
    days = {"2027-02-01": "on-time", "2027-02-02": "late", "2027-02-03": "on-time"}
    for address in f"{ADDRESS}progress/", "/puzzles/stock/":
        assert client.get(address).json()["recent"] == {"days": days, "streak": 1}

    def marked(query):
        page = client.get(f"/puzzles/calendar/{query}").text
        return {day: how for how, day in re.findall(r'"day ([a-z-]+)" href="/puzzles/(.*?)/', page)}

    assert marked("") == days
    assert marked("?month=2027-01") == {"2027-01-27": "on-time"}


def test_a_device_is_told_of_a_streak_that_yesterdays_puzzle_can_still_mend(monkeypatch):
    solve_on_time(player := guest(), 1, 2)
    monkeypatch.setattr(timezone, "now", lambda: NOON + timedelta(hours=12.5))
    stock = client_of(player).get("/puzzles/stock/").json()
    assert (stock["standing"]["streak"], stock["recent"]["streak"]) == (0, 2)


@pytest.mark.parametrize(
    ("month", "first", "last", "arrows"),
    [
        ("", "2027-02-01", "2027-02-03", ["2027-01"]),
        ("2027-01", "2027-01-01", "2027-01-31", ["2026-12", "2027-02"]),
        ("0001-01", "2026-12-25", "2026-12-31", ["2027-01"]),
        ("9999-12", "2027-02-01", "2027-02-03", ["2027-01"]),
    ],
)
def test_the_calendar_offers_the_days_from_the_first_to_today(client, month, first, last, arrows):
    page = client.get("/puzzles/calendar/", {"month": month}).text
    days = re.findall(r'href="/puzzles/([\d-]+)/"', page)
    assert (days[0], days[-1], re.findall(r"\?month=([\d-]+)", page)) == (first, last, arrows)
    assert not Player.objects.exists()


@pytest.mark.parametrize("month", ["2027-13", "soon", "2027-01-01", "\x00"])
def test_a_month_that_is_none_is_not_found(client, month):
    assert client.get("/puzzles/calendar/", {"month": month}).status_code == 404


@pytest.mark.parametrize(
    ("language", "weekday", "name"),
    [
        ("en", 6, "Sunday"),
        ("de", 0, "Montag"),
        ("es", 0, "lunes"),
        ("pt-br", 6, "Domingo"),
        ("ar", 5, "السبت"),
        ("zh-hans", 0, "星期一"),
    ],
)
def test_a_week_begins_where_the_languages_does(client, language, weekday, name):
    page = client.get("/puzzles/calendar/", headers={"Accept-Language": language})
    first = page.context["weeks"][1][0]
    assert (first.date.weekday(), re.search('abbr="(.*?)"', page.text)[1]) == (weekday, name)


def test_a_link_shows_the_number_the_task_and_the_position(client):
    exercise, tags = daily(TODAY), open_graph(client.get(ADDRESS))
    task = f"{exercise.position.turn.upper()} to play and win in 3"
    assert (tags["title"], tags["description"]) == ("Daily puzzle 41", task)
    before = client.get(tags["image"])
    assert Image.open(io.BytesIO(before.content)).size == (1200, 630)
    assert before.content != client.get("/puzzles/2027-02-02/picture.png").content
    solve_on_time(player := guest(), 0)
    assert client_of(player).get(tags["image"]).content == before.content


def test_a_link_from_where_tomorrow_has_begun_has_its_preview_and_waits_for_midnight(client):
    fetched = client.get(TOMORROWS)
    assert (fetched.status_code, open_graph(fetched)["title"]) == (200, "Daily puzzle 42")
    assert client.get(open_graph(fetched)["image"]).status_code == 200
    assert 'data-countdown="2027-02-04"' in fetched.text
    assert "page-data" not in fetched.text


@pytest.mark.parametrize("slug", ["2027-02-05", "9999-12-31", "nothing"])
def test_a_day_that_has_begun_nowhere_shows_nothing(client, slug):
    page = client.get(f"/puzzles/{slug}/")
    assert (page.status_code, open_graph(page)) == (404, {})
    assert client.get(f"/puzzles/{slug}/picture.png").status_code == 404


def test_a_link_from_before_the_numbers_still_opens(client):
    assert open_graph(client.get("/puzzles/2020-01-01/"))["title"] == "Daily puzzle"


def test_an_upgraded_site_promises_harder_days_only_once_they_have_begun(client, request):
    pages, promise = [ADDRESS, "/puzzles/calendar/"], "get harder"
    assert all(promise in client.get(page).text for page in pages)
    DailySchedule.objects.create(graded_from=(monday := date(2027, 2, 8)))
    daily_schedule.cache_clear()
    request.addfinalizer(daily_schedule.cache_clear)
    assert not any(promise in client.get(page).text for page in pages)
    stocked = client.get("/puzzles/stock/").json()["dailies"]
    assert [one["history"] for one in stocked] == [
        Schedule(monday).puzzle_on(date.fromisoformat(one["day"])).moves for one in stocked
    ]
