"""Lessons and puzzles."""

import re
import secrets
from datetime import datetime, timedelta, timezone
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from games.training.lessons.course import LESSONS
from games.training.puzzles.schedule import number_of
from tests.accounts.factories import PASSWORD
from tests.browser.offline_pages import overtaken_tab
from tests.browser.pages import (
    GAME_PAGE,
    PHONE,
    PHONE_SIDEWAYS,
    PLAYABLE,
    button,
    cell,
    expect_accessible,
    expect_no_cell_stands_out,
    expect_no_details,
    expect_no_sideways_scroll,
    game_id,
    play,
    playable,
    tap_and_expect_no_successor,
)
from tests.browser.set_up import make_account
from tests.games.training.factories import (
    new_sites_daily,
    rated_exercises,
    solution_of,
    todays,
    wrong_move,
)


def title(page):
    return page.locator(".verdict-title")


def standing(page, name):
    return page.locator(f"[data-standing={name}]")


def expect_all_in_sight(page):
    for part in ".board", ".verdict":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.999)
    expect_no_sideways_scroll(page)


def solve(page, exercise):
    play(page, " ".join(solution_of(exercise)[::2]))
    expect(title(page)).to_have_text("Solved on the first try" if exercise.day else "Solved!")


@pytest.mark.journey
def test_a_newcomer_finishes_every_lesson_on_a_phone_and_starts_a_game(new_visitor):
    page = new_visitor(PHONE)
    page.goto(GAME_PAGE)
    page.get_by_role("link", name="Learn it in two minutes").tap()
    cell(page, "a1").tap(force=True)
    expect(page.locator(".toast")).to_contain_text("sent you to the centre board")
    playable(page, "e9").tap()
    expect(page.locator(".verdict-text")).to_contain_text("sends O to the bottom-right board")
    expect_accessible(page)
    button(page, "Try again").tap()

    for number, lesson in enumerate(LESSONS.values(), start=1):
        for step in lesson.steps:
            expect(title(page)).to_have_text(str(step.task))
            expect_all_in_sight(page)
            expect_no_cell_stands_out(page)
            right = next(move for move, wrong in lesson.objections(step).items() if not wrong)
            playable(page, right).tap()
        expect(page.locator(".verdict-text")).to_have_text(str(lesson.moral))
        expect_all_in_sight(page)
        if number < len(LESSONS):
            button(page, "Next lesson").tap()

    button(page, "Play your first game").tap()
    game_id(page)
    expect(page.get_by_text("level 1").first).to_be_visible()
    page.goto("/learn/")
    expect(page.get_by_role("img", name="passed")).to_have_count(len(LESSONS))


def test_lessons_work_by_keyboard_and_resume_where_they_were_left(page):
    page.goto("/learn/")
    with page.expect_response("**/answers/"):
        for move in "e3", "g5":
            expect(playable(page, move)).to_be_visible()
            page.keyboard.type(move)
    button(page, "Next lesson").press("Enter")
    expect(page.locator(f"{PLAYABLE}:focus")).to_have_count(1)
    page.goto("/learn/")
    expect(title(page)).to_have_text("Take the centre board")


def test_a_lesson_stays_passed_on_a_page_that_was_made_just_before(page):
    page.goto("/learn/")
    with overtaken_tab(page, "/learn/") as late, page.expect_response("**/answers/"):
        play(page, "e3 g5")
    expect(title(late)).to_have_text("Take the centre board")
    expect(late.get_by_role("img", name="passed")).to_have_count(1)

    late.close()
    page.context.clear_cookies()
    page.goto("/learn/")
    expect(page.locator(".kicker")).to_contain_text("1 of 8")
    expect(page.get_by_role("img", name="passed")).to_have_count(0)


@pytest.mark.back_forward_cache
def test_a_lesson_keeps_its_step_however_the_tab_leaves_and_returns(page):
    page.goto("/learn/")
    page.get_by_role("button", name="Give up a board").click()
    play(page, "f4")
    for leave_and_return in (
        page.reload,
        lambda: (page.goto("/privacy/"), page.go_back(wait_until="commit")),
        lambda: (page.goto("/privacy/"), page.get_by_role("link", name="Learn").click()),
    ):
        leave_and_return()
        expect(title(page)).to_have_text("Take the centre board")
        expect(page.locator(".kicker")).to_contain_text("7 of 8")
    lesson = LESSONS["sacrifice"]
    with page.expect_response("**/answers/"):
        play(page, next(m for m, wrong in lesson.objections(lesson.steps[1]).items() if not wrong))
    page.reload()
    expect(title(page)).to_have_text("Well done")


def test_a_failed_rated_puzzle_shows_its_cost_here_in_another_tab_and_after_a_reload(page):
    exercise, other_tab = next(rated_exercises(1)), page.context.new_page()
    for tab in other_tab, page:
        tab.goto(exercise.get_absolute_url())
        expect(tab.locator(".terms")).to_contain_text("Your first try is rated")
    expect_no_cell_stands_out(page)
    play(page, wrong_move(exercise))

    def expect_the_cost(tab):
        expect(tab.locator(".verdict-text")).to_contain_text("Your first try lost you")
        expect(tab.locator(".terms")).to_contain_text("You have had your rated try")
        expect(button(tab, "Next puzzle")).to_be_enabled()

    expect_the_cost(page)
    expect_the_cost(other_tab)
    page.reload()
    expect_the_cost(page)
    solve(page, exercise)
    expect(title(other_tab)).to_have_text("Solved!")
    tap_and_expect_no_successor(page, "Play it again")


@pytest.mark.parametrize(("zone", "hours"), [("Pacific/Kiritimati", 14), ("Etc/GMT+12", -12)])
def test_a_first_visit_gets_the_puzzle_of_its_own_date(new_visitor, expected_errors, zone, hours):
    """At any time of day, one of these zones has a date other than UTC's."""
    expected_errors.append("status of 404")  # a link to the day, before the zone is known
    exercise = new_sites_daily(datetime.now(timezone(timedelta(hours=hours))).date())
    for address in "/puzzles/", "/puzzles/daily/", exercise.get_absolute_url():
        page = new_visitor(timezone_id=zone)
        page.goto(address, wait_until="commit")
        expect(title(page)).to_contain_text("to play and win")
        expect(page.locator(".kicker")).to_contain_text(f"Daily puzzle {number_of(exercise.day)} ")
    solve(page, exercise)
    page.reload()
    expect(title(page)).to_have_text("Solved on the first try")
    expect(page.locator(".verdict-text")).to_have_text("Your streak is 1 day.")


def test_failing_a_puzzle_then_the_hint_the_solution_and_analysis(new_visitor):
    page, exercise = new_visitor(PHONE_SIDEWAYS), next(rated_exercises(3))
    line, wrong = solution_of(exercise), wrong_move(exercise)
    page.goto(exercise.get_absolute_url())
    expect(title(page)).to_contain_text("to play and win in 3")
    expect(page.get_by_role("link", name="Open in analysis")).to_be_hidden()
    play(page, wrong)
    expect(title(page)).to_have_text("Not that one")
    assert int(standing(page, "rating").inner_text()) < 900
    expect_all_in_sight(page)

    tap_and_expect_no_successor(page, "Try again")
    expect(cell(page, wrong)).not_to_have_attribute("data-mark", exercise.position.turn)
    button(page, "Hint").click()
    expect(page.locator("[data-score]")).to_have_count(2)
    expect(cell(page, line[0])).to_have_attribute("data-score", "?")
    tap_and_expect_no_successor(page, "Solution")
    expect(cell(page, line[0])).to_have_accessible_name(re.compile("green cell"))
    expect_no_details(page)
    button(page, "Show details").click()
    expect(page.locator(".best-line button:visible")).to_have_text(line)
    expect_accessible(page)
    for _ in line[1:]:
        button(page, "Next move").click()
    expect(page.locator(".board")).to_have_attribute("data-result", exercise.position.turn)
    expect(button(page, "Next move")).to_be_disabled()

    page.get_by_role("link", name="Open in analysis").click()
    expect(page.locator(".moves button")).to_have_text(list(exercise.history))


def test_a_puzzle_survives_a_dropped_link_and_a_reload(page, expected_errors):
    exercise = next(rated_exercises(2))
    first, reply, last, *_ = solution_of(exercise)
    page.goto(exercise.get_absolute_url())
    expected_errors.append("ERR_FAILED")
    page.route("**/move/", lambda route: route.abort(), times=1)
    play(page, first)
    expect(title(page)).to_have_text("Yes! That keeps the win")
    page.reload()
    expect(cell(page, reply)).to_have_attribute("data-mark", exercise.position.turn.other)
    play(page, last)
    expect(page.locator(".verdict-text")).to_contain_text("Your first try won you")
    button(page, "Next puzzle").click()
    expect(title(page)).to_contain_text("to play and")
    assert exercise.slug not in page.url


def test_a_puzzle_keeps_its_step_on_a_page_that_was_made_just_before(page, expected_errors):
    exercise = next(rated_exercises(2))
    first, reply, *_ = solution_of(exercise)
    page.goto(exercise.get_absolute_url())
    expected_errors.append("ERR_FAILED")
    page.route("**/move/", lambda route: route.abort(), times=1)
    with overtaken_tab(page, exercise.get_absolute_url()) as late, page.expect_response("**/move/"):
        play(page, first)
    expect(cell(late, reply)).to_have_attribute("data-mark", exercise.position.turn.other)


@pytest.mark.journey
def test_a_guests_streak_survives_signing_in(page, new_visitor):
    username, other_device = secrets.token_hex(6), new_visitor()
    make_account(other_device, username)
    other_device.goto("/history/")  # the first page has the recovery code in front

    page.goto("/puzzles/")
    expect_accessible(page)
    expect_all_in_sight(page)
    solve(page, todays())
    expect(page.locator(".verdict-text")).to_have_text("Your streak is 1 day.")
    page.goto(f"/accounts/login/?next={urlsplit(page.url).path}")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    expect(page.get_by_text("Signed in")).to_be_visible()
    expect(standing(page, "streak")).to_have_text("1")

    other_device.goto("/puzzles/")
    expect(standing(other_device, "streak")).to_have_text("1")
    other_device.goto("/practice/")
    expect(other_device.get_by_text("None so far")).to_be_visible()
    expect_accessible(other_device)
