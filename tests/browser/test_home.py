"""The home page, a phone's tabs, and the round from a lost game back to the home page."""

import pytest
from playwright.sync_api import expect

from games.ai.puzzles import solution
from games.engine import Position
from tests.browser.insights_pages import fill_in_insights
from tests.browser.pages import (
    DESKTOP,
    GAME_PAGE,
    PHONE,
    PHONE_SIDEWAYS,
    button,
    expect_accessible,
    expect_no_details,
    expect_no_sideways_scroll,
    game_id,
    go_back,
    make_game,
    play,
    start_game,
    status,
    wait_for_review,
)
from tests.vectors import ENDGAMES


def link(page, name):
    return page.get_by_role("link", name=name)


@pytest.mark.parametrize("device", [PHONE, PHONE_SIDEWAYS, DESKTOP], ids=["tall", "low", "desktop"])
def test_a_newcomer_sees_the_board_and_one_way_to_play(new_visitor, device):
    page = new_visitor(device)
    page.goto("/")
    start, tabs = button(page, "Play the computer"), page.locator(".tab-bar").bounding_box()
    for part in page.locator(".board"), start:
        expect(part).to_be_in_viewport(ratio=0.999)
    box = start.bounding_box()
    assert not tabs or box["y"] + box["height"] <= tabs["y"]
    expect(page.locator(".button.primary")).to_have_count(1)
    expect(page.get_by_role("radio")).to_have_count(0)

    page.get_by_text("Options").click()
    page.get_by_role("radio", name="Match me").check()
    expect(page.locator("summary")).to_contain_text("Match me")
    start.click()
    expect(page.locator(".seat.top")).to_contain_text("Match me")


def test_a_phone_has_tabs_outside_games(new_visitor):
    page = new_visitor(PHONE)
    page.goto(GAME_PAGE)
    tabs = page.get_by_role("navigation", name="Main pages")
    expect(button(page, "Menu")).to_be_hidden()
    expect(tabs.get_by_role("link")).to_have_text(["Play", "Lobby", "Puzzles", "Learn", "You"])
    link(tabs, "Lobby").tap()
    expect(link(tabs, "Lobby")).to_have_attribute("aria-current", "page")
    start_game(page, "Two players")
    expect(tabs).to_have_count(0)
    expect(button(page, "Menu")).to_be_visible()


@pytest.mark.back_forward_cache
def test_a_new_guest_loses_reviews_practises_and_comes_home(new_visitor, server):
    page = new_visitor(PHONE)
    page.goto("/")
    page.get_by_text("Options").tap()
    page.get_by_role("radio", name="O", exact=True).check()
    button(page, "Play the computer").tap()
    game = game_id(page)
    expect(status(page)).to_contain_text("Your turn")
    # Only e9 wins here.
    server.sql("UPDATE games_game SET moves = ? WHERE id = ?", ENDGAMES[0]["moves"], game)
    page.reload()
    play(page, "e3")
    expect(status(page)).to_contain_text("Your turn")
    button(page, "Resign").tap()
    button(page, "Yes, resign").tap()

    page.get_by_role("link", name="Review", exact=True).tap()
    wait_for_review(page)
    expect(page.get_by_text("Key moment 1 of 3")).to_be_visible()

    page.goto("/")
    expect(page.get_by_text("Welcome back")).to_be_visible()
    expect(page.get_by_text("Solo rating")).to_have_count(0)
    expect_accessible(page)
    expect_no_sideways_scroll(page)

    due = int(link(page, "Practice").locator("b").inner_text())
    link(page, "Practice").tap()
    page.get_by_role("listitem").filter(has_text="Win in 4").get_by_role("link").tap()
    expect(page.locator(".verdict-text")).to_contain_text(
        "you played the yellow cell and missed a win"
    )
    position = Position().play(*ENDGAMES[0]["moves"].split())
    play(page, " ".join(map(str, solution(position)[::2])))
    expect(page.locator(".verdict-text")).to_contain_text("the win that got away")
    for _ in range(2):
        go_back(page)
    expect(link(page, "Practice").locator("b")).to_have_text(str(due - 1))


def test_insights_fill_in_as_games_are_reviewed_and_lead_to_an_example(new_visitor, server):
    page = new_visitor(PHONE)
    game = make_game(page, "Play the computer")
    page.goto("/insights/")
    expect(page.get_by_text("It needs 5 more games")).to_be_visible()
    fill_in_insights(page, server, game)
    expect(page.locator(".habits")).to_contain_text("You let your opponent get two in a row")
    expect(page.locator(".habits")).to_contain_text("It cost you in 5 of 5 games.")
    expect_accessible(page)
    expect_no_sideways_scroll(page)
    expect_no_details(page)
    button(page, "Show details").tap()
    expect(page.get_by_role("heading", name="Accuracy by phase")).to_be_visible()
    link(page, "Your move in the bottom board h5").first.tap()
    expect(page.locator(".verdict-title")).to_contain_text("h5 ? Mistake")
    button(page, "Hide details").tap()
    expect(page.locator(".verdict-text")).to_contain_text("You sent O to the centre board")
