"""A guest who takes an account with a password."""

import json

import pytest
from playwright.sync_api import expect

from tests.accounts.factories import PASSWORD
from tests.browser.pages import (
    button,
    confirm,
    link,
    play,
    sign_up,
    start_from_game_page,
    status,
    wait_for_review,
)


@pytest.mark.journey
def test_an_account_from_sign_up_through_history_and_review_to_deletion(page):
    game = start_from_game_page(page, "Two players")
    play(page, "e5 e1")
    confirm(page, button(page, "Resign"), "Yes, resign")
    expect(status(page)).to_contain_text("X resigned")
    sign_up(page, "short-lived")
    button(page, "Sign out").click()
    expect(page.get_by_text("Signed out.")).to_be_visible()
    link(page, "You").click()
    link(page, "Sign in").click()
    page.get_by_label("Username").fill("short-lived")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    expect(button(page, "Sign out")).to_be_visible()

    link(page, "History").click()
    expect(page.locator(".entry")).to_contain_text("O won")
    link(page, "Review").click()
    wait_for_review(page)
    expect(page.locator(".side.x .accuracy")).to_contain_text("%")

    page.goto("/accounts/")
    page.get_by_label("Your name").fill("Brisk Heron II")
    button(page, "Change name").click()
    expect(page.locator(".account")).to_contain_text("Brisk Heron II")
    with page.expect_download() as download:
        link(page, "Download my data").click()
    assert json.loads(download.value.path().read_text())["games"][0]["id"] == game

    link(page, "Delete my account").click()
    page.get_by_label("To confirm").fill("Brisk Heron II")
    button(page, "Delete for good").click()
    expect(page.get_by_text("Your data has been deleted")).to_be_visible()
    assert page.request.get(f"/play/{game}/").status == 404
