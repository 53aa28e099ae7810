"""Solving the daily puzzle, and sending its result."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.training.puzzles.schedule import number_of
from tests.browser.offline_pages import NETWORK_ERRORS, new_tab, stored, wait_for
from tests.browser.pages import (
    PHONE,
    button,
    expect_accessible,
    expect_no_sideways_scroll,
    play,
)
from tests.games.training.factories import new_sites_daily, solution_of, todays, wrong_move

CLIPBOARD = ["clipboard-read", "clipboard-write"]
SHARE_SHEET = "navigator.share = async ({ text }) => { window.shared = text; }"


def title(page):
    return page.locator(".verdict-title")


def miss(page, exercise):
    play(page, wrong_move(exercise))
    button(page, "Try again").click()


def solve(page, exercise):
    play(page, " ".join(solution_of(exercise)[::2]))


def copied_result(page):
    button(page, "Share").click()
    expect(page.locator(".toast", has_text="Your result is copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()").splitlines()


@pytest.mark.journey
def test_a_result_is_shared_and_its_link_sets_a_friend_the_same_puzzle(new_visitor):
    page, exercise = new_visitor(PHONE, permissions=CLIPBOARD), todays()
    page.goto("/puzzles/")
    miss(page, exercise)
    page.reload()
    button(page, "Hint").click()
    expect(page.locator("[data-score]").first).to_be_visible()
    solve(page, exercise)
    expect(title(page)).to_have_text("Solved on the second try")
    expect(page.locator(".week li").last).to_contain_text("Solved on its day")
    for part in ".board", ".verdict":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.999)
    expect_accessible(page)
    *said, link = copied_result(page)
    name = f"puzzle {number_of(exercise.day)}"
    assert said == [
        f"Ultimate Tic-Tac-Toe, daily {name}",
        "🟨🟩 Solved on the second try",
        "Hints: 1 · Streak: 1",
    ]

    friend = new_visitor()
    friend.add_init_script(SHARE_SHEET)
    friend.goto(link)
    expect(friend.locator(".kicker")).to_contain_text(f"Daily {name}")
    picture = friend.locator("[property='og:image']").get_attribute("content")
    assert friend.request.get(picture).headers["content-type"] == "image/png"
    solve(friend, exercise)
    button(friend, "Share").click()
    assert "🟩 Solved on the first try\nHints: 0" in friend.evaluate("shared")


def test_an_earlier_day_is_played_from_the_calendar_and_adds_to_no_streak(new_visitor):
    page, exercise = new_visitor(PHONE), new_sites_daily(todays().day - timedelta(days=2))
    calendar = f"/puzzles/calendar/?month={exercise.day:%Y-%m}"
    day = page.locator(f".calendar [href='{exercise.get_absolute_url()}']")
    page.goto(calendar)
    expect(page.locator("[data-countdown]")).to_contain_text("The next comes in")
    day.click()
    expect(page.locator(".verdict-text")).to_contain_text("does not count for your streak")
    solve(page, exercise)
    expect(page.get_by_role("link", name="Today’s puzzle is out")).to_be_visible()
    expect(page.locator(".week .late")).to_have_count(1)
    button(page, "Earlier days").click()
    expect(page).to_have_url(calendar)
    expect(day).to_contain_text("Solved later")
    expect_accessible(page)
    expect_no_sideways_scroll(page)


def test_tries_from_two_tabs_with_no_link_add_up_as_the_server_then_finds(
    new_visitor, expected_errors
):
    expected_errors += NETWORK_ERRORS
    page, exercise = new_visitor(permissions=CLIPBOARD), todays()
    page.goto("/puzzles/daily/")
    miss(page, exercise)
    other = new_tab(page, exercise.get_absolute_url())
    page.context.route(f"**{exercise.get_absolute_url()}*/", lambda route: route.abort())
    miss(other, exercise)
    wait_for(page, lambda: stored(page, "outbox"))
    miss(page, exercise)
    solve(other, exercise)
    for tab in page, other:
        expect(title(tab)).to_have_text("Solved on try 4")
    offline = copied_result(other)
    assert offline[2] == "Hints: 0 · Streak: 1"

    page.context.unroute_all()
    page.evaluate("dispatchEvent(new Event('online'))")
    wait_for(page, lambda: not stored(page, "outbox"))
    other.reload()
    assert copied_result(other) == offline


@pytest.mark.real_time
def test_an_open_result_counts_down_and_then_offers_the_next(page):
    page.clock.install()
    page.goto("/puzzles/daily/")
    solve(page, todays())
    countdown = page.locator(".countdown")
    expect(countdown).to_contain_text("The next comes in")
    left = page.evaluate("new Date().setHours(24, 0, 0, 0) - Date.now()")
    page.clock.fast_forward(max(round(left) - 30_000, 0))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(countdown).to_have_text("The next comes in 1 minute.")
    page.clock.fast_forward(120_000)
    expect(countdown).to_be_hidden()
    expect(page.get_by_role("link", name="Today’s puzzle is out")).to_be_visible()
    expect(page.locator(".week li").nth(5)).to_contain_text("Solved on its day")
    expect(page.locator(".verdict-text")).to_have_text("Your streak is 1 day.")
