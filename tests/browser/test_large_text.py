"""With large text on a phone, the board and every control stay on screen."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.fitting import expect_to_fit
from tests.browser.insights_pages import fill_in_insights
from tests.browser.lobby_pages import (
    challenge,
    enter_lobby,
    overlap,
    say,
    share_a_room,
    start_between,
)
from tests.browser.pages import (
    GAME_PAGE,
    button,
    expect_moves,
    fill_in_results,
    play,
    sign_up,
    start_game,
    touch_screen,
    wait_for_review,
)
from tests.vectors import ENDGAMES

#: A browser enlarges either its text or, as phones do, the whole page.
SIZES = {"24px": (390, 844, 24), "32px": (390, 844, 32), "zoomed": (195, 422, 16)}


@pytest.fixture(params=SIZES)
def phone(request, new_visitor):
    width, height, text = SIZES[request.param]
    page = new_visitor(touch_screen(width, height))
    fonts = {"fontSizes": {"standard": text}}
    page.context.new_cdp_session(page).send("Page.setFontSizes", fonts)
    page.goto("/")
    expect(page.locator("html")).to_have_css("font-size", f"{text}px")
    return page


def expect_dialogs_to_fit(page, *openers):
    for opener in openers:
        expect(button(page, opener).first).to_be_enabled()
        button(page, opener).first.press("Enter")
        expect(page.locator("dialog[open], [data-open]")).to_be_visible()
        expect_to_fit(page)
        page.keyboard.press("Escape")


def test_an_online_game_and_the_lobby_fit(phone, ann):
    enter_lobby(phone)
    expect_to_fit(phone)
    share_a_room(phone, ann)
    say(ann, "W" * 60)
    challenge(ann, phone)
    expect(button(phone, "Decline")).to_be_visible()
    menu = "More" if phone.locator(".tab-bar").is_visible() else "Menu"
    expect_dialogs_to_fit(
        phone, "Change name", "Privacy", "Share", "Add friend, mute, block or report", menu
    )
    button(phone, "Decline").click()

    start_between(ann, phone, clock="10+5")
    play(ann, "e5")
    play(phone, "e1")
    expect_moves(ann, "e5 e1")
    for part in ".board", ".seat.top .clock", ".seat.bottom .clock", ".actions":
        expect(phone.locator(part)).to_be_in_viewport(ratio=0.999)
    expect_to_fit(phone)
    expect_dialogs_to_fit(phone, "Resign", "Settings")
    phone.locator(".chat-button").click()
    expect_to_fit(phone)
    own_clock, sheet = phone.locator(".seat.bottom .clock"), phone.locator(".play-chat")
    assert not overlap(own_clock.bounding_box(), sheet.bounding_box())
    expect(button(phone, "Send")).to_be_in_viewport(ratio=0.999)


def test_every_other_page_fits(phone, server):
    def check(*paths):
        for path in paths:
            phone.goto(path)
            expect_to_fit(phone)

    game = start_game(phone, "Play the computer")
    expect_dialogs_to_fit(phone, "New game")
    check("/", "/games/", GAME_PAGE, "/offline/", "/privacy/", "/room/ABC-DEF/", "/import/")
    phone.locator("textarea").fill(ENDGAMES[0]["moves"] + " e3")
    button(phone, "Import").click()
    wait_for_review(phone)
    expect(button(phone, "Try again")).to_be_visible()
    expect_to_fit(phone)
    check("/learn/", "/puzzles/", "/puzzles/daily/", "/practice/", "/analysis/?moves=e5,e1")
    expect_dialogs_to_fit(phone, "Play on from here")
    button(phone, "Set up").press("Enter")
    expect(button(phone, "Analyse")).to_be_visible()
    expect_to_fit(phone)
    check("/puzzles/themes/")
    check("/accounts/login/", "/accounts/signup/", "/accounts/inactive/", "/accounts/recover/")
    sign_up(phone, uuid4().hex)
    expect_to_fit(phone)
    fill_in_insights(phone, server, game)
    expect_to_fit(phone)
    fill_in_results(server, game, f"W{uuid4().hex[:19]}")
    check("/", "/history/", "/profile/", "/leaderboards/")
    check(
        "/accounts/", "/accounts/password/change/", "/accounts/recovery-code/", "/accounts/delete/"
    )


def test_a_tournament_and_a_hosts_dialog_fit(phone, ann):
    share_a_room(enter_lobby(phone), ann)
    expect_dialogs_to_fit(phone, "Manage")
    for path in "/house-rules/", "/tournaments/":
        phone.goto(path)
        expect_to_fit(phone)
    for name in "Host a tournament", "Join", "Start":
        button(phone, name).press("Enter")
        expect(button(phone, name)).to_be_hidden()
        expect(phone.locator("[data-tournament-link=open]")).to_be_attached()
        expect_to_fit(phone)
