"""Every page fits, passes axe and is light."""

from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.browser.lobby_pages import board_box, challenge, enter_lobby, overlap
from tests.browser.pages import (
    DESKTOP,
    GAME_PAGE,
    PHONE,
    PHONE_SIDEWAYS,
    TABLET,
    button,
    expect_accessible_on_phone_and_desktop,
    expect_no_sideways_scroll,
    on_each_screen,
    open_position,
    play,
    sign_up,
    start_game,
    touch_screen,
)

PAGES = ["/", "/games/", GAME_PAGE, "/opponents/", "/insights/", "/offline/", "/nowhere/"]
MID_GAME = "e9 i3 c3 c4 d5 e5 e3 c5 e6 f7 g2 b3 c6 f1 a4 d4 d3 c9 i2 b5 d7 g5 f3 c1"


def test_axe_finds_nothing_and_nothing_scrolls_sideways(new_visitor, server, expected_errors):
    expected_errors.append("404")
    page = new_visitor(PHONE)

    def expect_sound():
        expect_accessible_on_phone_and_desktop(page)
        for _ in on_each_screen(page, touch_screen(320, 640), touch_screen(375, 640)):
            expect_no_sideways_scroll(page)

    open_position(page, server, MID_GAME, "Play the computer")
    expect_sound()
    for opener in "New game", "Settings", "Resign":
        button(page, opener).click()
        expect_accessible_on_phone_and_desktop(page)
        page.keyboard.press("Escape")
    for path in PAGES:
        page.goto(path)
        expect_sound()


def test_the_board_the_turn_and_both_seats_fit_every_screen(new_visitor, server):
    page = new_visitor(PHONE)
    open_position(page, server, MID_GAME, "Play the computer")
    for device in on_each_screen(page, PHONE, PHONE_SIDEWAYS, TABLET, DESKTOP):
        for part in ".board", ".status", ".seat.top", ".seat.bottom", ".actions":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.999)
        assert page.locator(".board").bounding_box()["width"] > 0.8 * min(
            device["viewport"].values()
        )


@pytest.mark.parametrize("device", [PHONE, PHONE_SIDEWAYS], ids=["tall", "low"])
def test_a_message_neither_moves_nor_covers_the_board(new_visitor, device, expected_errors):
    expected_errors.append("status of 400")  # the analysis of a move that cannot be played
    page = new_visitor(device)
    start_game(page, "Two players")
    before = board_box(page)
    sign_up(page, uuid4().hex, back_to=urlsplit(page.url).path)
    expect(page.locator(".flash")).to_contain_text("Signed in")
    assert board_box(page) == before
    assert not overlap(page.locator(".flash").bounding_box(), before)
    play(page, "e5")
    expect(page.locator(".flash")).to_have_count(0)

    page.goto("/analysis/")
    before = board_box(page)
    page.goto("/analysis/?moves=e5,e5")
    expect(page.locator(".flash")).to_be_in_viewport()
    assert board_box(page) == before
    assert not overlap(page.locator(".flash").bounding_box(), before)


def test_a_toast_shows_in_front_of_a_dialog_and_outlives_it(new_visitor):
    page, other = enter_lobby(new_visitor()), enter_lobby(new_visitor())
    challenge(page, other)
    button(page, "Change name").click()
    button(other, "Decline").click()
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("declined")
    page.keyboard.press("Escape")
    expect(page.locator("#toasts .toast")).to_be_visible()


def test_a_phone_shows_every_way_to_start_and_one_row_of_your_pages_in_each_language(new_visitor):
    for language, _name in settings.LANGUAGES:
        page = new_visitor(PHONE, locale=language)
        page.goto("/")
        last = page.locator(".start .row.even").bounding_box()
        assert last["y"] + last["height"] <= page.locator(".tab-bar").bounding_box()["y"], language
        page.goto("/history/")
        links = page.locator(".you .section-pages a").all()
        assert len({link.bounding_box()["y"] for link in links}) == 1, language


def test_the_rules_can_be_read_without_javascript(new_visitor):
    page = new_visitor(java_script_enabled=False)
    page.goto(GAME_PAGE)
    expect(page.get_by_role("heading", name="Where you send your opponent")).to_be_visible()
    expect(page.get_by_text("is optional: it adds a saved history")).to_be_visible()
