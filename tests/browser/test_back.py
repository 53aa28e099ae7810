"""Back as people meet it: the page returns from the back-forward cache, scripts and all."""

import pytest
from playwright.sync_api import expect

from tests.browser.lobby_pages import (
    choose,
    create_room,
    expect_connected,
    message_box,
    say,
)
from tests.browser.pages import button, expect_moves, game_id, go_back, play, start_game

pytestmark = pytest.mark.back_forward_cache


def test_a_game_is_restored_without_a_load_and_plays_on(page):
    game = start_game(page, "Two players")
    play(page, "e5")
    expect_moves(page, "e5")
    page.evaluate("window.neverReloaded = true")
    page.goto("/privacy/")
    go_back(page)
    assert game_id(page) == game
    assert page.evaluate("window.neverReloaded")
    play(page, "e1")
    expect_moves(page, "e5 e1")


def test_a_tab_keeps_its_room_drafts_terms_and_search_however_it_moves(ann):
    search = ann.locator("[type=search]")

    def expect_kept(clock, draft):
        expect(ann.locator(".room-code")).to_have_text(second)
        expect(message_box(ann)).to_have_value(draft)
        expect(ann.get_by_label(clock, exact=True)).to_be_checked()
        expect(search).to_have_value("nobody")
        expect(ann.get_by_text("Nobody online has that name")).to_be_attached()

    first = create_room(ann)
    message_box(ann).fill("for the first")
    ann.get_by_text("Rooms", exact=True).click()
    button(ann, "Create a room").click()
    expect(ann.locator(".room-code")).not_to_have_text(first)
    second = ann.locator(".room-code").inner_text()
    message_box(ann).fill("half a thought")
    choose(ann, "3+2")
    search.evaluate("box => { box.value = 'nobody'; box.dispatchEvent(new Event('input')) }")

    other_tab = ann.context.new_page()
    other_tab.goto("/lobby/")
    button(other_tab, first).click()
    choose(other_tab, "No clock")
    other_tab.close()

    ann.reload()
    expect_kept("3+2", "half a thought")
    ann.get_by_role("link", name="Privacy").click()
    ann.get_by_role("link", name="Lobby").click()
    expect_kept("3+2", "half a thought")

    expect_connected(ann)
    say(ann, "a whole thought")
    choose(ann, "10+5")
    for _ in range(2):
        go_back(ann)
    expect_kept("10+5", "")
    button(ann, first).click()
    expect(message_box(ann)).to_have_value("for the first")
