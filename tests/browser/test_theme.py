"""The light theme: choosing it, and where it follows."""

import pytest
from playwright.sync_api import expect

from tests.browser.contrast import Contrast
from tests.browser.offline_pages import wait_for
from tests.browser.pages import button, go_back, start_game

COLOURS = {"dark": ("#0b0d1a", "rgb(238, 240, 255)"), "light": ("#f1f3fc", "rgb(22, 25, 53)")}
#: Nothing can be drawn before there is a body.
NOTE_THE_FIRST_THEME = """new MutationObserver(() => {
    if (document.body) window.firstTheme ??= getComputedStyle(document.body).colorScheme;
}).observe(document, { childList: true, subtree: true })"""
REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Refused", "SecurityError"); },
})"""


def expect_theme(page, theme):
    of_the_browser, of_text = COLOURS[theme]
    expect(page.locator("body")).to_have_css("color", of_text)
    expect(page.locator("html")).to_have_css("color-scheme", theme)
    expect(page.locator("[name=theme-color]")).to_have_attribute("content", of_the_browser)


@pytest.mark.back_forward_cache
def test_a_visitors_choice_follows_in_other_tabs_after_back_and_from_the_first_frame(
    new_visitor, expected_errors
):
    expected_errors.append("404")
    page = new_visitor(color_scheme="light")
    page.context.add_init_script(NOTE_THE_FIRST_THEME)
    start_game(page, "Two players")
    expect_theme(page, "dark")
    page.evaluate("window.neverReloaded = true")
    page.goto("/accounts/")
    page.get_by_label("Light theme").check()
    expect_theme(page, "light")
    go_back(page)
    expect_theme(page, "light")
    assert page.evaluate("window.neverReloaded")

    other = page.context.new_page()
    for path in "/offline/home/", "/nowhere/", "/accounts/login/", "/accounts/":
        other.goto(path)
        assert other.evaluate("window.firstTheme") == "light", path
    button(page, "Settings").click()
    page.get_by_label("Light theme").uncheck()
    expect_theme(other, "dark")
    expect(other.get_by_label("Light theme")).not_to_be_checked()


def test_paper_is_light_and_the_choice_works_on_one_page_with_no_storage(page):
    page.add_init_script(REFUSE_STORAGE)
    page.goto("/accounts/")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("color", COLOURS["light"][1])
    page.emulate_media(media="screen")
    expect_theme(page, "dark")
    page.get_by_label("Light theme").check()
    expect_theme(page, "light")


def test_the_check_of_contrast_finds_a_text_that_suits_only_one_theme(page):
    (contrast := Contrast()).watch(page)
    page.goto("/privacy/")
    page.locator("h1").evaluate("(heading) => { heading.style.color = 'white'; }")
    wait_for(page, lambda: contrast.faults)
    assert contrast.faults == ["light: h1 on /privacy/ has 1.11"]
