"""With large text on a phone, the board and every control stay on screen."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.bot_pages import make_bot
from tests.browser.class_pages import make_class, scan_card
from tests.browser.fitting import expect_to_fit
from tests.browser.insights_pages import fill_in_insights
from tests.browser.lobby_pages import (
    challenge,
    choose,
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
from tests.browser.review_pages import THROWN_AWAY
from tests.browser.set_up import send_form

#: A browser enlarges either its text or, as phones do, the whole page.
SIZES = [(390, 844, 24), (390, 844, 32), (195, 422, 16)]
#: A media query's rem is the browser's own size of text, so this shows that they have followed.
HAS_SIZE = """([width, text]) => matchMedia(`(width: ${width / text}rem)`).matches
    && getComputedStyle(document.documentElement).fontSize === `${text}px`"""


@pytest.fixture
def phone(new_visitor):
    page = new_visitor(touch_screen(*SIZES[-1][:2]))
    page.devtools = page.context.new_cdp_session(page)
    return page


def at_each_size(page):
    """Enlarges the open page in each way. The last, on which the tests walk, is the narrowest."""
    for width, height, text in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
        page.wait_for_function(HAS_SIZE, arg=[width, text])
        yield


def expect_to_fit_each_size(page):
    for _ in at_each_size(page):
        expect_to_fit(page)


def expect_dialogs_to_fit(page, *openers):
    for opener in openers:
        open_dialog(page, opener)
        expect_to_fit_each_size(page)
        page.keyboard.press("Escape")


def open_dialog(page, opener):
    expect(button(page, opener).first).to_be_enabled()
    button(page, opener).first.press("Enter")
    expect(page.locator("dialog[open], [data-open]")).to_be_visible()


def test_an_online_game_and_the_lobby_fit(phone, ann):
    enter_lobby(phone)
    expect_to_fit_each_size(phone)
    share_a_room(phone, ann)
    say(ann, "W" * 60)
    challenge(ann, phone)
    expect(button(phone, "Decline")).to_be_visible()
    expect_dialogs_to_fit(
        phone, "Change name", "Who can reach you", "Share", "Add friend, mute, block or report"
    )
    choose(phone, "Most boards wins")
    expect_to_fit_each_size(phone)
    button(phone, "Decline").click()

    start_between(ann, phone, clock="10+5")
    play(ann, "e5")
    play(phone, "e1")
    expect_moves(ann, "e5 e1")
    expect_dialogs_to_fit(phone, "Resign", "Settings", "Menu")
    for _ in at_each_size(phone):
        phone.evaluate("scrollTo(0, 0)")
        for part in ".board", ".seat.top .clock", ".seat.bottom .clock", ".actions":
            expect(phone.locator(part)).to_be_in_viewport(ratio=0.999)
        expect_to_fit(phone)
        phone.locator(".chat-button").click()
        expect_to_fit(phone)
        own_clock, sheet = phone.locator(".seat.bottom .clock"), phone.locator(".play-chat")
        assert not overlap(own_clock.bounding_box(), sheet.bounding_box())
        expect(button(phone, "Send")).to_be_in_viewport(ratio=0.999)
        phone.keyboard.press("Escape")
        expect(sheet).to_be_hidden()


def test_every_other_page_fits(phone, server):
    def check(*paths):
        for path in paths:
            phone.goto(path)
            expect_to_fit_each_size(phone)

    game = start_game(phone, "Play the computer")
    expect_dialogs_to_fit(phone, "New game")
    check("/", "/games/", GAME_PAGE, "/offline/", "/privacy/", "/room/ABC-DEF/", "/import/")
    phone.locator("textarea").fill(THROWN_AWAY)
    button(phone, "Import").click()
    wait_for_review(phone)
    expect(button(phone, "Try from here")).to_be_visible()
    expect_to_fit_each_size(phone)
    button(phone, "Show details").press("Enter")
    expect(phone.get_by_role("slider")).to_be_visible()
    expect_to_fit_each_size(phone)
    check("/learn/", "/puzzles/", "/puzzles/daily/", "/puzzles/calendar/", "/practice/")
    check("/learn/strategy/", "/learn/strategy/free-choice/", "/openings/?moves=a9,i3")
    check("/analysis/?moves=e5,e1")
    expect_dialogs_to_fit(phone, "Play on from here")
    button(phone, "Set up").press("Enter")
    expect(button(phone, "Analyse")).to_be_visible()
    expect_to_fit_each_size(phone)
    check("/puzzles/themes/", "/opponents/")
    check("/accounts/login/", "/accounts/signup/", "/accounts/inactive/", "/accounts/recover/")
    sign_up(phone, uuid4().hex)
    expect_to_fit_each_size(phone)
    fill_in_insights(phone, server, game)
    expect_to_fit_each_size(phone)
    fill_in_results(server, game, f"W{uuid4().hex[:19]}")
    check("/", "/history/", "/profile/", "/leaderboards/")
    check(
        "/accounts/", "/accounts/password/change/", "/accounts/recovery-code/", "/accounts/delete/"
    )
    check("/accounts/ways-in/", "/accounts/reauthenticate/")
    check("/bots/write/", "/bots/")
    make_bot(phone, f"W{uuid4().hex[:19]}")
    expect_to_fit_each_size(phone)
    expect_dialogs_to_fit(phone, "Manage")
    check(phone.locator(".own-bots .player-link").get_attribute("href"))


def test_a_classs_pages_fit(phone):
    name = "W" * 20
    address, codes = make_class(phone, name)
    send_form(phone, address, address, {"do": "task", "task": "theme:block"})
    phone.goto(f"{address}pupils/")
    pupil = phone.get_by_role("link", name=name).get_attribute("href")
    pages = (address + page for page in ("", "pupils/", "cards/", "settings/"))
    for path in "/teachers/", "/teachers/board/", "/classes/", *pages, pupil, "/card/":
        phone.goto(path)
        expect_to_fit_each_size(phone)
    scan_card(phone, name, codes)
    expect_to_fit_each_size(phone)


def test_a_tournament_and_a_hosts_dialog_fit(phone, ann):
    share_a_room(enter_lobby(phone), ann)
    expect_dialogs_to_fit(phone, "Manage")
    for path in "/conduct/", "/tournaments/":
        phone.goto(path)
        expect_to_fit_each_size(phone)
    for name in "Host a tournament", "Join", "Start":
        button(phone, name).press("Enter")
        expect(button(phone, name)).to_be_hidden()
        expect(phone.locator("[data-tournament-link=open]")).to_be_attached()
        if name == "Join":
            phone.get_by_text("Options").press("Enter")
        expect_to_fit_each_size(phone)
