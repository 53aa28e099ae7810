"""Two players on one device give their names."""

import json

from playwright.sync_api import expect

from tests.browser.offline_pages import NETWORK_ERRORS, badge, install
from tests.browser.pages import button, expect_accessible, play, start_game, status


def give_names(page, x, o):
    page.get_by_label("Player X").fill(x)
    page.get_by_label("Player O").fill(o)
    button(page, "Save").click()


def expect_names(page, x, o):
    expect(page.locator(".seat-name")).to_have_text([o, x])


def test_names_outlast_a_refusal_a_reload_and_a_lost_link(
    new_visitor, server, new_games, expected_errors
):
    expected_errors += NETWORK_ERRORS
    page = install(new_visitor, server)
    start_game(page, "Two players")
    button(page, "Add names").click()
    give_names(page, "Mia", "butthead")
    expect(page.get_by_role("alert")).to_contain_text("Player O: That name has a word")
    expect(page.get_by_label("Player X")).to_have_value("Mia")
    expect_accessible(page)
    give_names(page, "Mia", "Leo")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(status(page)).to_contain_text("Mia to play")

    second = start_game(page, "Two players")
    button(page, "Add names").click()
    expect(page.get_by_label("Player O")).to_have_value("Leo")
    server.stop()
    expect(badge(page)).to_be_visible()
    give_names(page, "Ana", "butthead")
    play(page, "e5")
    button(page, "Resign").click()
    button(page, "Yes, resign").click()
    expect(status(page)).to_contain_text("Ana wins")
    button(page, "Rematch").click()
    expect_names(page, "butthead", "Ana")
    assert second not in page.url

    server.start()
    expect_names(page, "Player X", "Ana")
    expect(page.locator(".toast")).to_contain_text("without a name that is not allowed")
    tags = [{"X": "Mia", "O": "Leo"}, {"X": "Ana"}, {"O": "Ana"}]
    assert [json.loads(stored) for (stored,) in new_games("tags")] == tags
