"""A double tap does one thing. The page's clock is held, so the gap between taps is exact."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.lobby_pages import challenge, expect_connected, same_game
from tests.browser.pages import (
    DESKTOP,
    PHONE,
    button,
    cell,
    expect_moves,
    game_id,
    go_back,
    open_position,
    start_game,
    status,
)

pytestmark = pytest.mark.real_time

HIT = "([x, y]) => document.elementFromPoint(x, y).localName"


class Finger:
    """Taps a spot on the screen, whatever is there by then."""

    def __init__(self, page):
        self.page = page
        is_touch = page.evaluate("navigator.maxTouchPoints > 0")
        self._tap = page.touchscreen.tap if is_touch else page.mouse.click
        # The stopped clock could not cancel the timers of an earlier shield. They fire in order.
        expect(page.locator("[data-shielded]")).to_have_count(0)
        page.evaluate("new Promise((afterThem) => setTimeout(afterThem, 450))")
        now = time.time()
        page.clock.install(time=now)
        page.clock.pause_at(now + 1)

    def tap(self, target, across=0.5):
        self.page.clock.run_for(500)
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        self.spot = [box["x"] + box["width"] * across, box["y"] + box["height"] / 2]
        self._tap(*self.spot)

    def tap_again(self, slip=4):
        self.page.clock.run_for(400)
        self._tap(self.spot[0] + slip, self.spot[1])


@pytest.fixture(params=[PHONE, DESKTOP], ids=["touch", "mouse"])
def either(request, new_visitor):
    return new_visitor(request.param)


def games_of(server, game):
    query = "SELECT id FROM games_game WHERE x_id = (SELECT x_id FROM games_game WHERE id = ?)"
    return len(server.sql(query, game))


def test_the_second_tap_does_not_reach_the_next_page(either, server):
    page = either
    page.goto("/")
    finger = Finger(page)
    # To a height at which the next page has a row of cells.
    button(page, "Two players").evaluate("b => scrollBy(0, b.getBoundingClientRect().y - 350)")
    finger.tap(button(page, "Two players"))
    game = game_id(page)
    finger.tap_again()
    assert page.evaluate(HIT, finger.spot) == "body"
    expect(page.locator("[data-mark]")).to_have_count(0)

    finger.tap_again()
    expect(page.locator("[data-mark]")).to_have_count(1)
    assert games_of(server, game) == 1


def test_the_second_tap_neither_answers_a_dialog_nor_falls_through_it(either, server):
    page = either
    open_position(page, server, "e5 e1 a9")
    finger = Finger(page)
    finger.tap(button(page, "Undo"))
    expect_moves(page, "e5 e1")
    finger.tap_again()

    finger.tap(button(page, "Resign"))
    finger.tap_again()
    expect(page.get_by_role("dialog")).to_be_visible()
    finger.tap(button(page, "Cancel"))
    finger.tap_again()
    assert page.locator(".status-detail.notice").count() == 0

    finger.tap(button(page, "Settings"))
    finger.tap(page.get_by_label("Sounds"))
    finger.tap_again()
    expect(page.get_by_label("Sounds")).not_to_be_checked()
    page.keyboard.press("Escape")
    page.keyboard.type("a1")
    expect_moves(page, "e5 e1 a1")


def test_the_menu_stays_open(new_visitor):
    page = new_visitor(PHONE)
    start_game(page, "Two players")
    finger = Finger(page)
    finger.tap(button(page, "Menu"))
    finger.tap_again()
    expect(page.get_by_role("link", name="Puzzles")).to_be_visible()


def test_a_second_tap_that_slips_onto_the_next_cell_plays_nothing(either):
    page = either
    start_game(page, "Two players")
    finger = Finger(page)
    finger.tap(cell(page, "e5"), across=0.95)
    finger.tap_again(slip=8)
    expect_moves(page, "e5")

    page.keyboard.press("Home")
    finger.tap(cell(page, "e1"))
    finger.tap_again()
    expect(cell(page, "e5")).to_have_attribute("data-mark", "x")
    expect_moves(page, "e5")

    finger.tap(button(page, "Settings"))
    page.get_by_label("Tap twice to confirm").press("Space")
    page.keyboard.press("Escape")
    finger.tap(cell(page, "e1"))
    expect(status(page)).to_contain_text("Tap it again")
    finger.tap_again()
    finger.tap_again()
    expect_moves(page, "e5 e1")


def test_keys_step_buttons_and_taps_elsewhere_are_not_held_up(page, server):
    open_position(page, server, "e5 e1 a9 i5 e3")
    Finger(page)
    button(page, "Undo").click()
    expect_moves(page, "e5 e1 a9 i5")
    page.keyboard.press("Enter")
    expect_moves(page, "e5 e1 a9")
    button(page, "Previous move").dblclick()
    expect(page.locator("[data-mark]")).to_have_count(1)


def test_a_program_that_waits_for_a_button_to_take_taps_loses_no_click(page, server):
    open_position(page, server, "e5 e1 a9")
    for left in "e5 e1", "e5":
        button(page, "Undo").click()
        expect_moves(page, left)


@pytest.mark.back_forward_cache
def test_a_form_is_sent_once_and_works_again_after_a_stopped_load_or_back(page, server):
    page.goto("/")
    page.route("/play/", lambda route: None)
    # Playwright's own calls would wait for the load that is being held.
    sent, marked = page.evaluate(
        """async () => {
            const button = document.querySelector("[value=same-device]");
            let sent = 0;
            addEventListener("submit", (event) => { sent += !event.defaultPrevented });
            button.click();
            await new Promise((began) => navigation.addEventListener("navigate", began));
            await new Promise(requestAnimationFrame);
            button.click();
            button.form.requestSubmit();
            const marked = button.ariaDisabled;
            window.stop();
            return [sent, marked];
        }"""
    )
    assert (sent, marked) == (1, "true")
    assert button(page, "Two players").is_enabled()

    page.unroute("/play/")
    button(page, "Two players").click()
    first = game_id(page)
    go_back(page)
    assert button(page, "Two players").is_enabled()
    button(page, "Two players").click()
    assert game_id(page) != first


def test_a_request_that_awaits_its_answer_is_not_sent_again(page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.goto("/lobby/")
    expect_connected(page)
    button(page, "Create a room").evaluate("button => { button.click(); button.click() }")
    expect(page.locator(".room-code")).not_to_be_empty()
    assert sum("create-room" in frame for frame in sent) == 1


def test_a_challenge_that_lands_under_a_finger_is_not_answered(ann, bob):
    finger = Finger(bob)
    challenge(ann, bob)
    box = button(bob, "Decline").bounding_box()
    bob.mouse.click(box["x"] + 9, box["y"] + 9)
    bob.clock.run_for(500)
    finger.tap(button(bob, "Accept"))
    bob.clock.resume()
    same_game(ann, bob)
