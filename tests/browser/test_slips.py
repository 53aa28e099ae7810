"""Taps that cross with the game, and links that drop at the wrong moment."""

import pytest
from playwright.sync_api import expect

from tests.browser.lobby_pages import same_game
from tests.browser.pages import button, expect_moves, game_id, play, status


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def resign(page):
    button(page, "Resign").click()
    button(page, "Yes, resign").click()


def test_the_question_before_resigning_lasts_as_long_as_the_game(meet):
    x, o = meet("e5 e1 a9")
    button(x, "Resign").click()
    play(o, "i3")
    expect_moves(x, "e5 e1 a9 i3")
    expect(x.get_by_role("dialog", name="Resign this game?")).to_be_visible()
    resign(o)
    expect(x.get_by_role("dialog")).to_have_count(0)
    expect(status(x)).to_contain_text("You win")


@pytest.mark.real_time
def test_a_tap_meant_for_rematch_starts_it_when_the_other_asked_first(meet):
    x, o = meet("e5 e1")
    first = x.url
    resign(x)
    expect(button(o, "Rematch")).to_be_enabled()
    aim = middle_of(button(o, "Rematch"))
    button(x, "Rematch").click()
    expect(button(o, "Accept")).to_be_visible()
    o.touchscreen.tap(*aim)
    for page in x, o:
        page.wait_for_url(lambda url: url != first)
    same_game(x, o)

    x.go_back(wait_until="commit")
    expect(x.get_by_role("link", name="Next game")).to_be_enabled()
    expect(x.get_by_role("link", name="Return to your game")).to_be_visible()
    assert x.url == first


def test_an_abort_that_crosses_the_first_reply_costs_nothing(meet):
    x, o = meet("e5")
    x.link.stalled = True
    play(o, "e1")
    expect_moves(o, "e5 e1")
    button(x, "Abort").click()
    x.link.release()
    expect(status(x)).to_contain_text("was not aborted")
    play(x, "a9")
    expect_moves(o, "e5 e1 a9")


def test_a_resignation_into_a_dead_link_is_said_to_be_kept_and_is_sent_again(meet):
    x, o = meet("e5 e1")
    x.link.go_dead()
    resign(x)
    expect(status(x)).to_contain_text("Your request is kept")
    x.link.revive()
    expect(status(o)).to_contain_text("You win!")


def test_an_offer_of_a_rematch_outlasts_a_dropped_link_and_can_be_withdrawn(meet):
    x, o = meet("e5 e1")
    resign(x)
    button(x, "Rematch").click()
    expect(button(o, "Accept")).to_be_visible()
    x.link.cut()
    expect(button(o, "Rematch")).to_be_disabled()
    x.link.up = True
    expect(button(o, "Accept")).to_be_visible()
    button(x, "Withdraw").click()
    expect(button(o, "Rematch")).to_be_enabled()
    expect(button(x, "Rematch")).to_be_enabled()
    assert "declined" not in status(x).inner_text()


def test_a_page_goes_back_with_a_restored_back_up(meet, server):
    x, _ = meet("e5 e1 a9 i3")
    server.sql("UPDATE games_game SET moves = 'e5 e1', version = 1 WHERE id = ?", game_id(x))
    x.link.cut()
    x.link.up = True
    expect_moves(x, "e5 e1")
    play(x, "a1")
    expect_moves(x, "e5 e1 a1")
