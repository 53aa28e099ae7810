"""Lessons and puzzles with no connection, and whom the outbox gives things to."""

import secrets
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from games.ai.puzzles import shipped_puzzles
from games.training.lessons.course import LESSONS
from games.training.puzzles.queries.exercises import rated
from tests.accounts.factories import PASSWORD
from tests.browser.offline_pages import (
    NETWORK_ERRORS,
    SAVED,
    badge,
    close_tab,
    hold,
    install,
    overtaken_tab,
    stored,
    wait_for,
)
from tests.browser.pages import (
    DESKTOP,
    button,
    expect_accessible,
    play,
    sign_up,
    start_game,
)
from tests.games.training.factories import new_sites_daily, solution_of, wrong_move


@pytest.fixture(autouse=True)
def _the_network_fails_here_on_purpose(expected_errors):
    expected_errors += NETWORK_ERRORS


def title(page):
    return page.locator(".verdict-title")


def open_puzzle(page):
    expect(title(page)).to_contain_text("to play and")
    return rated(shipped_puzzles()[page.url.split("/")[-2]])


def test_lessons_and_puzzles_go_on_offline_and_their_progress_arrives_once(
    new_visitor, server, new_rows
):
    page = install(new_visitor, server, DESKTOP)
    server.stop()
    page.goto("/learn/")
    lesson = next(iter(LESSONS.values()))
    for step in lesson.steps:
        play(page, next(move for move, wrong in lesson.objections(step).items() if not wrong))
    expect(title(page)).to_have_text("Well done")
    page.goto("/learn/")
    expect(page.locator(".tick:visible")).to_have_count(1)

    page.goto("/puzzles/next/")
    solved = open_puzzle(page)
    expect(badge(page)).to_be_visible()
    expect_accessible(page)
    play(page, " ".join(solution_of(solved)[::2]))
    expect(title(page)).to_have_text("Solved!")
    page.reload()
    expect(title(page)).to_have_text("Solved!")
    button(page, "Next puzzle").click()
    failed = open_puzzle(page)
    button(page, "Hint").click()
    play(page, wrong_move(failed))
    expect(title(page)).to_have_text("Not that one")
    button(page, "Solution").click()
    expect(page.locator(".cell.better")).to_have_attribute("data-move", solution_of(failed)[0])

    page = close_tab(page)
    server.start()
    page.goto("/privacy/")
    expect(page.get_by_text(SAVED)).to_be_visible()
    wait_for(page, lambda: not stored(page, "outbox"))
    assert new_rows("games_passedlesson", "lesson") == [(lesson.slug,)]
    attempts = new_rows("games_puzzleattempt", "puzzle, score, hinted, revealed")
    assert attempts == [(solved.key, 1, 0, 0), (failed.key, 0, 1, 1)]

    def stocked():
        return [puzzle["url"] for puzzle in stored(page, "copy stock")[0]["puzzles"]]

    wait_for(page, lambda: solved.get_absolute_url() not in stocked())
    assert len(stocked()) == 50


def test_daily_puzzles_open_offline_across_midnight_and_count_when_they_arrive(
    new_visitor, server, new_rows
):
    page = install(new_visitor, server, DESKTOP)
    first = datetime.fromisoformat(stored(page, "copy stock")[0]["dailies"][0]["day"])
    moments = [(first + timedelta(days=days, hours=12)).replace(tzinfo=UTC) for days in range(3)]

    def set_clock(moment):
        page.evaluate("(now) => { sessionStorage.now = now; }", moment.timestamp() * 1000)

    page.add_init_script("Date.now = () => Number(sessionStorage.now)")
    server.stop()
    for moment, path in zip(moments, ["/puzzles/", "/puzzles/daily/", "/puzzles/"], strict=True):
        set_clock(moment)
        page.goto(path)
        exercise = new_sites_daily(moment.date())
        expect(page).to_have_url(exercise.get_absolute_url())
        expect(page.get_by_role("link", name="Daily")).to_have_attribute("aria-current", "true")
        play(page, " ".join(solution_of(exercise)[::2]))
        expect(title(page)).to_have_text("Solved on the first try")
        set_clock(moment + timedelta(days=1))
        page.reload()
        expect(title(page)).to_have_text("Solved on the first try")
        streak = moments.index(moment) + 1
        expect(page.locator(".verdict-text")).to_contain_text(f"Your streak is {streak} day")
        expect(page.locator(".week .on-time")).to_have_count(streak)
    page.goto("/puzzles/2020-01-01/")
    expect(title(page)).to_contain_text("not on this device")

    page = close_tab(page)
    server.start()
    page.goto("/puzzles/next/")
    expect(page.locator("[data-standing=streak]")).to_have_text("3")
    assert new_rows("games_puzzleattempt", "streak_day") == [(str(one.date()),) for one in moments]


def test_what_one_person_left_waiting_never_reaches_the_next(page, server):
    first, second = secrets.token_hex(6), secrets.token_hex(6)
    game = start_game(page, "Two players")
    page.context.route(
        "**/play/upload/",
        lambda route: route.abort() if route.request.method == "POST" else route.continue_(),
    )
    page.context.set_offline(True)
    expect(badge(page)).to_be_visible()
    play(page, "e5 e1")
    page.context.set_offline(False)
    sign_up(page, first)
    page.goto("/history/")
    button(page, "Sign out").click()
    expect(page.get_by_text("Signed out.")).to_be_visible()

    page.context.unroute("**/play/upload/")
    sign_up(page, second)
    start_game(page, "Two players")
    page.context.set_offline(True)
    expect(badge(page)).to_be_visible()
    play(page, "a1")
    page.context.set_offline(False)
    wait_for(page, lambda: len(stored(page, "outbox")) == 1)
    page.goto("/history/")
    expect(page.locator(".entry")).to_have_count(1)
    assert server.sql("SELECT moves FROM games_game WHERE id = ?", game) == [("",)]

    button(page, "Sign out").click()
    expect(page.get_by_text("Signed out.")).to_be_visible()
    page.goto("/accounts/login/?next=/history/")
    page.get_by_label("Username").fill(first)
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    expect(page.locator(".entry")).to_contain_text("1\xa0move")


def leave_games_in_the_outbox(page, count):
    page.context.route("**/play/upload/", lambda route: route.abort())
    for number in range(1, count + 1):
        page.goto("/offline/play/")
        play(page, "e5")
        wait_for(
            page,
            lambda number=number: (
                [entry["json"]["moves"] for entry in stored(page, "outbox ")] == [["e5"]] * number
            ),
        )
    page.goto("about:blank")
    page.context.unroute("**/play/upload/")


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_the_history_shows_every_game_however_its_refreshes_overlap(page, order):
    leave_games_in_the_outbox(page, 2)
    uploads = hold(page, "**/play/upload/")
    page.goto("/history/")
    refreshes, answers = hold(page, "**/history/"), []
    for index in range(2):
        wait_for(page, lambda index=index: len(uploads) > index)
        uploads[index].continue_()
        wait_for(page, lambda index=index: len(refreshes) > index)
        answers.append(refreshes[index].fetch())
    page.evaluate("window.shown = 0; addEventListener('looked-again', () => { shown += 1; })")
    for count, index in enumerate(order, start=1):
        refreshes[index].fulfill(response=answers[index])
        page.wait_for_function("(count) => shown === count", arg=count)
    expect(page.locator(".entry")).to_have_count(2)


def test_the_history_shows_a_game_that_another_tab_sent_while_it_was_loading(page):
    leave_games_in_the_outbox(page, 1)
    with overtaken_tab(page, "/history/") as late:
        page.goto("/privacy/")
    expect(late.locator(".entry")).to_have_count(1)
