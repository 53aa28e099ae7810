"""A custom clock, from its fields to the times in its game's review."""

import re

from playwright.sync_api import expect

from tests.browser.lobby_pages import challenge, choose, expect_connected, same_game, unfold
from tests.browser.pages import button, expect_accessible, expect_moves, play


def test_a_custom_clock_is_typed_remembered_played_and_reviewed(ann, bob):
    minutes, seconds = ann.get_by_label("Minutes each"), ann.get_by_label("Seconds added a move")
    expect(minutes).to_be_hidden()
    choose(ann, "X", "Custom")
    minutes.fill("61")
    expect(minutes).to_have_attribute("aria-invalid", "true")
    challenge(ann, bob)
    expect(ann.locator(".toasts")).to_contain_text("Choose 1 to 60 minutes and 0 to 60 seconds")
    minutes.fill("٧")
    seconds.fill("")
    expect(ann.locator("#chosen-terms")).to_contain_text("7 minutes each for the whole game")
    seconds.fill(" 1")

    ann.reload()
    expect_connected(ann)
    words = "7 minutes each, plus 1 second a move"
    expect(ann.locator("#chosen-terms")).to_contain_text(words)
    unfold(ann.locator(".start-card details"))
    expect_accessible(ann)
    button(ann, "Play anyone").click()
    expect(ann.locator(".toasts")).to_contain_text("takes no custom clock")
    challenge(ann, bob)
    expect(bob.get_by_text(words)).to_be_visible()
    button(bob, "Accept").click()
    game = same_game(ann, bob)
    expect(bob.locator(".seat .clock")).to_have_text(["7:00"] * 2)
    play(ann, "e5")
    play(bob, "e1")
    expect_moves(ann, "e5 e1")
    for label in "Resign", "Yes, resign":
        button(ann, label).click()
    expect(button(ann, "Rematch")).to_be_visible()

    ann.goto(f"/play/{game}/review/")
    times = ann.locator(".move-time:visible")
    expect(button(ann, "Show details")).to_be_visible()
    expect(times.or_(ann.locator("dt:visible"))).to_have_count(0)
    button(ann, "Show details").click()
    expect(times).to_have_text([re.compile(r"^[\d.]+ s$")] * 2)
    expect(ann.get_by_text("Average time").first).to_be_visible()
