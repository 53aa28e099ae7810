"""Pages that outlive a sign-in, a sign-out or a deletion, and browsers that keep no cookies."""

import json
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.accounts.factories import PASSWORD
from tests.browser.lobby_pages import create_room, expect_connected, message_box, put_in_a_game
from tests.browser.pages import (
    GAME_PAGE,
    button,
    expect_moves,
    game_id,
    go_back,
    play,
    sign_up,
    start_from_game_page,
    start_game,
    status,
)
from tests.browser.set_up import cookie_of, make_account
from tests.prepare import LAUNCH_ARGUMENTS, chromium_on_path

from_either_cache = pytest.mark.parametrize(
    "cache", ["http", pytest.param("back-forward", marks=pytest.mark.back_forward_cache)]
)


def own_name(page):
    return page.locator(".account bdi").inner_text()


def identity_of(page):
    return page.locator("html").get_attribute("data-identity")


def expect_made_for(page, identity):
    expect(page.locator("html:not([hidden])")).to_have_attribute("data-identity", identity)


def tab_at(page, path):
    tab = page.context.new_page()
    tab.goto(path)
    return tab


@from_either_cache
def test_back_never_shows_an_account_that_has_signed_out(page, cache):
    sign_up(page, uuid4().hex, back_to="/profile/")
    name = own_name(page)
    page.goto("/history/")
    button(page, "Sign out").click()
    page.wait_for_url("/")
    for heading in "History", "Profile":
        go_back(page)
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        assert name not in page.content()


@from_either_cache
def test_back_after_a_sign_up_shows_the_account_and_what_was_typed(page, cache):
    page.goto("/import/")
    page.locator("textarea").fill("1. e5 e1")
    sign_up(page, uuid4().hex)
    account = identity_of(page)
    page.evaluate("history.go(-2)")
    expect(page.locator("textarea")).to_be_visible()
    expect_made_for(page, account)
    expect(page.locator("textarea")).to_have_value("1. e5 e1")
    button(page, "Import").click()
    expect(page.locator(".flash")).to_contain_text("Imported 1 game")


def test_other_tabs_follow_a_sign_up_and_a_sign_out_and_keep_what_was_typed(ann):
    create_room(ann)
    message_box(ann).fill("half a thought")
    importing = tab_at(ann, "/import/")
    importing.locator("textarea").fill("1. e5 e1")
    playing = tab_at(ann, "/")
    start_game(playing, "Two players")
    button(playing, "New game").click()
    playing.get_by_label("Most boards wins").check()

    account = tab_at(ann, "/")
    sign_up(account, uuid4().hex)
    for tab in ann, importing, playing:
        expect_made_for(tab, identity_of(account))
    expect(message_box(ann)).to_have_value("half a thought")
    button(playing, "Two players").click()
    expect(playing.locator(".game-facts")).to_have_text("Most boards wins")

    signed_in = identity_of(account)
    button(account, "Sign out").click()
    for tab in ann, importing, playing:
        expect(tab.locator("html:not([hidden])")).not_to_have_attribute("data-identity", signed_in)
    expect(ann.locator(".me .name")).not_to_have_text(ann.name)
    expect_connected(ann)
    expect(ann.locator(".chat input")).to_have_value("")
    expect(importing.locator("textarea")).to_have_value("1. e5 e1")
    button(importing, "Import").click()
    expect(importing.locator(".flash")).to_contain_text("Imported 1 game")


def test_a_refused_form_is_not_sent_again_and_keeps_its_text(page, expected_errors):
    expected_errors.append("400")
    page.goto("/import/")
    page.locator("textarea").fill("e5 a1")
    button(page, "Import").click()
    expect(page.get_by_text("Nothing was imported")).to_be_visible()
    account = tab_at(page, "/")
    sign_up(account, uuid4().hex)
    expect_made_for(page, identity_of(account))
    expect(page.get_by_text("Nothing was imported")).to_be_hidden()
    expect(page.locator("textarea")).to_have_value("e5 a1")


@pytest.mark.parametrize("cookie", ["changed", "cleared"])
def test_forms_and_scripts_use_the_token_that_is_good_now(page, server, cookie):
    def outdate(token):
        page.context.clear_cookies(name="csrftoken")
        if cookie == "changed":
            page.context.add_cookies([{"name": "csrftoken", "value": token, "url": server.url}])

    page.goto(GAME_PAGE)
    outdate("a" * 32)
    button(page, "Two players").click()
    game_id(page)

    page.goto("/learn/")
    outdate("b" * 32)
    with page.expect_response("**/answers/") as answer:
        play(page, "e3 g5")
    assert answer.value.ok


def test_becoming_a_guest_reloads_nothing(page):
    page.goto("/learn/")
    page.evaluate("window.isSamePage = true")
    start_from_game_page(tab_at(page, "/"), "Two players")
    page.wait_for_function("() => document.cookie.includes('identity=guest')", polling=50)
    look = "dispatchEvent(new Event('storage')) && [isSamePage, document.documentElement.hidden]"
    assert page.evaluate(look) == [True, False]


def test_a_lobby_whose_session_ends_elsewhere_starts_afresh(ann, server):
    server.sql("DELETE FROM django_session WHERE session_key = ?", cookie_of(ann, "sessionid"))
    ann.evaluate("dispatchEvent(new Event('offline'))")
    expect(ann.locator(".me .name")).not_to_have_text(ann.name)
    expect_connected(ann)


@pytest.fixture
def refuses_cookies(browser, server, tmp_path):
    """A page in a browser whose own settings block all cookies, and so all storage."""
    path = chromium_on_path(full=True) or browser.browser_type.executable_path
    (tmp_path / "Default").mkdir()
    settings = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(settings))
    with browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=path, args=LAUNCH_ARGUMENTS, base_url=server.url
    ) as context:
        errors = []
        context.on("weberror", lambda error: errors.append(str(error.error)))
        yield context.pages[0]
    assert errors == []


def test_with_cookies_blocked_every_way_to_start_says_so(refuses_cookies):
    page = refuses_cookies
    needed = page.get_by_role("heading", name="Cookies are needed")
    page.goto("/lobby/")
    expect(needed).to_be_visible()
    page.wait_for_url("/lobby/")
    for path, label in ("/", "Two players"), ("/room/ABC-DEF/", "Join the room"):
        page.goto(path)
        button(page, label).click()
        expect(needed).to_be_visible()
    page.goto("/puzzles/")
    button(page, "Hint").click()
    expect(needed).to_be_visible()


def test_a_player_who_is_signed_out_during_a_game_is_told_and_signs_in_to_play_on(new_visitor):
    x, o, username = new_visitor(), new_visitor(), uuid4().hex
    make_account(x, username)
    put_in_a_game(x, o, played="e5 e1")
    other_tab = tab_at(x, "/profile/")
    button(other_tab, "Sign out").click()
    expect(other_tab.locator(".flash")).to_be_visible()
    expect(status(x)).to_contain_text("You were signed out")
    x.reload()
    x.locator(".actions").get_by_role("link", name="Sign in").click()
    x.get_by_label("Username").fill(username)
    x.get_by_label("Password", exact=True).fill(PASSWORD)
    x.get_by_label("Password", exact=True).press("Enter")
    play(x, "a5")
    expect_moves(o, "e5 e1 a5")
