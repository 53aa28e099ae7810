import secrets
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.lobby_pages import choose, enter_lobby, row_of, start_between
from tests.browser.pages import (
    DESKTOP,
    button,
    expect_accessible,
    expect_moves,
    expect_no_sideways_scroll,
    fill_in_results,
    game_id,
    link,
    make_game,
    on_each_screen,
    play,
    start_game,
    touch_screen,
)
from tests.browser.set_up import make_account
from tests.google_mock import site_with_google
from tests.vectors import SHORTEST_WIN

pytestmark = pytest.mark.xdist_group("accounts")  # so that one worker starts the site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with site_with_google(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture
def page(new_visitor, site):
    return new_visitor(site=site)


def go_to_google(page):
    """To come back to the page that is open."""
    page.goto(f"/accounts/login/?next={urlsplit(page.url).path}")
    button(page, "Sign in with Google").click()


def sign_in_with_google(page, google_id):
    go_to_google(page)
    page.get_by_label("Google id").fill(google_id)
    button(page, "Continue").click()
    expect(page.get_by_text("Signed in")).to_be_visible()


def test_a_guests_game_is_replayed_on_another_device(page, new_visitor, site):
    google_id, moves = secrets.token_hex(8), SHORTEST_WIN
    game = start_game(page, "Two players")
    play(page, moves)
    expect_moves(page, moves)
    sign_in_with_google(page, google_id)
    assert game_id(page) == game
    expect(page.get_by_text("recovery code")).to_have_count(0)

    other = new_visitor(site=site)
    other.goto("/history/")
    expect(other.get_by_text("No games yet")).to_be_visible()
    sign_in_with_google(other, google_id)
    expect(other.get_by_text("X won")).to_be_visible()
    link(other, "Replay").click()
    assert game_id(other) == game
    marks = other.locator("[data-mark]")
    expect(marks).to_have_count(len(moves.split()))
    button(other, "First position").click()
    expect(marks).to_have_count(0)
    button(other, "Next move").click()
    other.keyboard.press("ArrowRight")
    expect(marks).to_have_count(2)


@pytest.mark.parametrize("in_another_tab", [False, True])
def test_a_game_goes_on_after_signing_in_to_an_older_account(
    page, new_visitor, site, in_another_tab
):
    google_id, laptop = secrets.token_hex(8), new_visitor(site=site)
    laptop.goto("/history/")
    sign_in_with_google(laptop, google_id)

    game = start_game(page, "Two players")
    play(page, "e5")
    expect_moves(page, "e5")
    tab = page
    if in_another_tab:
        tab = page.context.new_page()
        tab.goto("/")
    sign_in_with_google(tab, google_id)
    assert game_id(page) == game
    play(page, "e1")
    expect_moves(page, "e5 e1")

    laptop.reload()
    link(laptop, "Continue").click()
    play(laptop, "a9")
    expect_moves(page, "e5 e1 a9")


def test_cancelling_at_google_leads_back_to_the_game(page):
    game = start_game(page, "Two players")
    go_to_google(page)
    button(page, "Cancel").click()
    expect(page.get_by_role("heading", name="Sign-in cancelled")).to_be_visible()
    expect_accessible(page)
    link(page, "Back to where you were").click()
    assert game_id(page) == game
    play(page, "e5")
    expect_moves(page, "e5")


def test_a_rated_game_ends_with_the_change_in_each_rating(new_visitor, site):
    x, o = new_visitor(site=site), new_visitor(site=site)
    for page in x, o:
        make_account(page)
        enter_lobby(page)
    choose(x, "5+3")
    x.get_by_label("Play for rating points").check()
    start_between(x, o, clock="5+3")
    play(x, "e5")
    play(o, "e1")
    expect_moves(o, "e5 e1")
    expect(button(x, "Take back")).to_be_hidden()
    button(o, "Resign").click()
    o.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(x.locator(".seat.bottom")).to_contain_text("+162")
    expect(x.locator(".seat.top")).to_contain_text("−162")

    x.goto("/lobby/")
    expect(row_of(x, o)).to_contain_text("1338")
    choose(x, "No clock")  # which cannot be rated
    expect(row_of(x, o)).not_to_contain_text("1338")


def test_every_page_is_accessible_and_fits(new_visitor, site):
    narrow = touch_screen(320, 568)
    page = new_visitor(narrow, site)

    def expect_sound():
        for _ in on_each_screen(page, narrow, DESKTOP):
            expect_accessible(page)
            expect_no_sideways_scroll(page)

    def check(*paths):
        for path in paths:
            page.goto(path)
            expect_sound()

    results = "/history/", "/profile/", "/leaderboards/"
    check(*results, "/privacy/", "/accounts/login/", "/accounts/signup/", "/accounts/google/login/")
    game = make_game(page, "Two players")
    check("/history/", "/profile/")
    make_account(page, secrets.token_hex(30))
    fill_in_results(site, game, "W" * 20)
    check(*results, "/accounts/", "/accounts/password/change/", "/accounts/delete/")
    page.get_by_label("To confirm").fill("not my name")
    button(page, "Delete for good").click()
    expect(page.get_by_label("To confirm")).to_have_accessible_description(
        "That is not your name, so nothing was deleted."
    )
    expect_sound()
