"""Saving a recovery code, and getting back in with it."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.accounts.factories import PASSWORD
from tests.browser.lobby_pages import overlap
from tests.browser.offline_pages import wait_for_worker
from tests.browser.pages import (
    DESKTOP,
    PHONE,
    PHONE_SIDEWAYS,
    TABLET,
    button,
    double_click,
    expect_accessible,
    expect_moves,
    expect_no_sideways_scroll,
    game_id,
    go_back,
    link,
    make_game,
    on_each_screen,
    play,
    sign_up,
    start_game,
)


def card(page):
    return page.get_by_role("region", name="Save your recovery code")


def shown_code(page):
    return card(page).locator("code").inner_text()


def recover(page, username, code):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Recovery code").fill(code)
    for field in page.get_by_label("New password").all():
        field.fill("a fresh secret")
    double_click(button(page, "Set new password"))


def test_from_signing_up_to_getting_back_in_on_another_device(new_visitor):
    username = uuid4().hex
    laptop = new_visitor(permissions=["clipboard-read", "clipboard-write"])
    sign_up(laptop, username)
    expect_accessible(laptop)
    button(laptop, "Copy both").click()
    expect(card(laptop)).to_contain_text("Copied.")
    code = laptop.evaluate("navigator.clipboard.readText()")
    assert code.split() == [username, shown_code(laptop)]
    laptop.reload()
    expect(card(laptop)).to_have_count(0)
    game = start_game(laptop, "Two players")

    phone = new_visitor(PHONE)
    phone.goto("/accounts/login/?next=/profile/")
    link(phone, "Forgot password?").click()
    recover(phone, username, code[::-1])
    expect(phone.get_by_role("alert")).to_contain_text("do not match")
    expect_accessible(phone)
    phone.goto(phone.url)
    recover(phone, username, code.lower().replace("-", " "))
    phone.wait_for_url("/profile/")
    assert shown_code(phone) not in code
    expect_no_sideways_scroll(phone)
    button(phone, "I have saved it").click()
    expect(card(phone)).to_have_count(0)

    laptop.goto("/profile/")
    expect(link(laptop, "Sign in")).to_be_visible()
    phone.goto(f"/play/{game}/")
    play(phone, "e5")
    expect_moves(phone, "e5")


@pytest.mark.back_forward_cache
def test_back_never_shows_a_code_that_was_replaced(page):
    sign_up(page, uuid4().hex, back_to="/accounts/")
    old = shown_code(page)
    link(page, "Replace code").click()
    expect(page.get_by_text("will stop working")).to_be_visible()
    expect_accessible(page)
    page.get_by_label("Current password").fill(PASSWORD)
    double_click(button(page, "Make code"))
    assert shown_code(page) != old
    for heading in "Make a recovery code", "Settings":
        go_back(page)
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        expect(card(page)).to_have_count(0)


def test_a_code_leaves_the_board_and_the_clocks_in_sight(new_visitor):
    page = new_visitor(PHONE)
    sign_up(page, uuid4().hex, back_to=f"/play/{make_game(page, 'Two players')}/")
    game_id(page)
    for _ in on_each_screen(page, PHONE, PHONE_SIDEWAYS, TABLET, DESKTOP):
        expect(button(page, "I have saved it")).to_be_in_viewport(ratio=0.999)
        code = card(page).bounding_box()
        for part in ".board", ".seat.top", ".seat.bottom":
            assert not overlap(code, page.locator(part).bounding_box()), part


def test_a_page_that_comes_through_the_service_worker_shows_the_code(new_visitor):
    page = new_visitor(service_workers="allow")
    page.goto("/")
    wait_for_worker(page)
    sign_up(page, uuid4().hex)
    assert page.evaluate("navigator.serviceWorker.controller !== null")
    expect(card(page)).to_be_visible()
