"""A whole online game in double taps comes out as each first tap meant it to."""

import json
import random

import pytest
from playwright.sync_api import expect

from tests.browser.lobby_pages import choose, enter_lobby, row_of, same_game
from tests.browser.pages import PHONE, button, expect_moves, playable, status
from tests.vectors import SHORTEST_WIN

IS_UNSHIELDED = "() => !document.documentElement.hasAttribute('data-shielded')"


def double_tap(page, control, gap_ms):
    """Taps a control once it can be tapped, and the same spot again after the gap."""
    expect(control).to_be_enabled()
    page.wait_for_function(IS_UNSHIELDED, polling=50)
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*spot)
    page.wait_for_timeout(gap_ms)  # the finger's own pace, and no wait for the page
    page.touchscreen.tap(*spot)


@pytest.mark.real_time
def test_no_second_tap_leaves_a_trace_in_a_game_or_its_rematch(new_visitor, own_server):
    # Other tests' players would move the lobby's rows between the aim and the tap.
    server, rng = own_server, random.Random(14)
    x, o = pages = [enter_lobby(new_visitor(PHONE, server)) for _ in range(2)]

    def tap(page, control):
        double_tap(page, control, rng.randrange(30, 200))

    def press(page, name):
        tap(page, button(page, name))

    def take_turns(moves, first=0):
        for ply, move in enumerate(moves[first:], start=first):
            tap(pages[ply % 2], playable(pages[ply % 2], move))
        for page in pages:
            expect_moves(page, " ".join(moves))

    choose(x, "X", "10+5")
    tap(x, button(row_of(x, o), "Challenge"))
    press(o, "Accept")
    first_game, moves = same_game(x, o), SHORTEST_WIN.split()

    take_turns(moves[:2])
    press(o, "Take back")
    press(x, "Accept")
    expect_moves(o, moves[0])
    take_turns(moves[:4], first=1)
    for offer in "Offer draw", "Take back":
        press(x, offer)
        press(o, "Decline")
        expect(button(x, offer)).to_be_enabled()
    take_turns(moves, first=4)

    press(o, "Rematch")
    press(x, "Accept")
    for page in pages:
        page.wait_for_url(lambda url: first_game not in url)
    same_game(x, o)
    pages.reverse()
    take_turns(moves[:2])
    press(x, "Resign")
    press(x, "Yes, resign")
    expect(status(o)).to_contain_text("You win!")
    games = "SELECT moves, result, reason, past_offers, offer FROM games_game ORDER BY created_at"
    offers = [["takeback", "o", 2], ["draw", "x", 4], ["takeback", "x", 4], ["rematch", "o", 17]]
    assert server.sql(games) == [
        (SHORTEST_WIN, "x", "line", json.dumps(offers), ""),
        (" ".join(moves[:2]), "x", "resignation", "[]", ""),
    ]
