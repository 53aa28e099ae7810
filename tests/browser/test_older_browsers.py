"""What Safari 16 does otherwise, brought about in Chromium."""

from playwright.sync_api import expect

from tests.browser.lobby_pages import (
    challenge,
    enter_lobby,
    expect_chat,
    put_in_a_game,
)
from tests.browser.pages import PHONE, button, start_game, touch_screen

#: Audio starts only within a second of a touch. `notes` counts those that would be heard.
AUDIO_AS_IN_SAFARI = """
    let touchedAt = -Infinity;
    addEventListener("pointerup", () => (touchedAt = performance.now()), true);
    window.forgetTouch = () => (touchedAt = -Infinity);
    window.notes = 0;
    delete Navigator.prototype.userActivation;
    window.AudioContext = class extends AudioContext {
        state = "suspended";
        constructor() { super(); window.audio = this; }
        resume() {
            if (performance.now() - touchedAt > 1000) return new Promise(() => {});
            this.state = "running";
            return Promise.resolve();
        }
    };
    OscillatorNode.prototype.start = function () { notes += this.context.state === "running"; };
    OscillatorNode.prototype.stop = () => {};
"""
FORM_DATA_WITHOUT_SUBMITTER = (
    "window.FormData = class extends FormData { constructor(form) { super(form); } }"
)


def test_an_alert_sounds_long_after_the_last_touch(new_visitor, ann):
    phone = new_visitor(PHONE)
    phone.add_init_script(AUDIO_AS_IN_SAFARI)
    enter_lobby(phone)
    phone.evaluate("window.audio && (audio.state = 'interrupted')")  # as by a locked screen
    phone.get_by_role("heading", name="Players online").tap()
    expect_true(phone, "window.audio?.state === 'running'")
    phone.evaluate("forgetTouch()")
    challenge(ann, phone)
    expect_true(phone, "notes === 2")


def expect_true(page, condition):
    page.wait_for_function(f"() => {condition}")


def test_the_menu_opens_and_closes(new_visitor):
    page = new_visitor(PHONE)
    start_game(page, "Two players")
    menu, link = button(page, "Menu"), page.get_by_role("link", name="Puzzles")
    expect(link).to_be_hidden()
    for close in (
        lambda: menu.press("Enter"),
        lambda: page.touchscreen.tap(2, 300),
        lambda: page.keyboard.press("Escape"),
    ):
        menu.press("Enter")
        expect(link).to_be_visible()
        expect(menu).to_have_attribute("aria-expanded", "true")
        close()
        expect(link).to_be_hidden()
        expect(menu).to_have_attribute("aria-expanded", "false")
    expect(menu).to_be_focused()


def test_without_scripts_the_menu_is_laid_out_in_the_page(new_visitor):
    page = new_visitor(touch_screen(360, 400), java_script_enabled=False)  # too low for tabs
    page.goto("/privacy/")
    expect(page.get_by_role("link", name="Lobby")).to_be_in_viewport()
    expect(page.locator("[data-toggles]:visible")).to_have_count(0)


def test_the_chat_sheet_comes_into_view_and_sends_a_phrase(new_visitor):
    ann, phone = new_visitor(), new_visitor(touch_screen(360, 480))
    phone.add_init_script(FORM_DATA_WITHOUT_SUBMITTER)
    put_in_a_game(ann, phone)
    phone.locator("main").evaluate("(main) => (main.style.contain = 'layout')")
    phone.locator(".chat-button").evaluate("(opener) => opener.click()")
    expect(phone.locator(".play-chat")).to_be_in_viewport(ratio=0.99)
    phrase = phone.locator(".chat-presets button").first
    phrase.tap()
    expect_chat(ann, phrase.inner_text())
