"""Games against the computer and on one device, as a player plays them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.offline_pages import NETWORK_ERRORS, badge, overtaken_tab, wait_for
from tests.browser.pages import (
    GAME_PAGE,
    PHONE,
    PLAYABLE,
    Link,
    button,
    cell,
    expect_accessible,
    expect_moves,
    game_id,
    make_game,
    open_position,
    play,
    start_from_game_page,
    start_game,
    status,
)
from tests.vectors import GAMES

CENTRE_TAKEN = "e1 a5 e9 i5 e5"


@pytest.mark.journey
def test_a_whole_game_against_the_computer_by_touch_on_a_phone(new_visitor, server):
    page = new_visitor(PHONE)
    game = start_from_game_page(page, "Play the computer", "5 Master")
    board_at_start = page.locator(".board").bounding_box()
    while True:
        page.locator(f"{PLAYABLE}, [data-result]").first.wait_for()
        assert page.locator(".board").bounding_box() == board_at_start
        if page.locator("[data-result]").count():
            break
        page.locator(PLAYABLE).first.tap()

    expect(page.locator(".board")).to_have_attribute("data-result", "o")
    expect(page.locator("#announcer")).to_contain_text("The computer wins. Three boards in a line")
    expect(button(page, "Play Bear")).to_be_in_viewport(ratio=1)
    assert server.sql("SELECT result, assisted FROM games_game WHERE id = ?", game) == [("o", 0)]
    expect_accessible(page)

    button(page, "Rematch").tap()
    expect(page.locator(PLAYABLE)).to_have_count(81)  # the loser moves first


@pytest.mark.journey
def test_a_whole_game_on_one_device_by_keyboard_alone(page):
    vector = next(g for g in GAMES if g["reason"] == "count" and g["result"] != "draw")
    keys = page.keyboard

    def tab_to(selector):
        for _ in range(30):
            keys.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        raise AssertionError(f"Tab never reached {selector}")

    def on_grid(move):
        board, square = ord(move[0]) - ord("a"), int(move[1]) - 1
        return board // 3 * 3 + square // 3, board % 3 * 3 + square % 3

    page.goto(GAME_PAGE)
    tab_to(".start summary")
    keys.press("Enter")
    tab_to("[name=variant]")
    keys.press("ArrowRight")
    tab_to("[value=same-device]")
    keys.press("Enter")
    game_id(page)
    tab_to("[data-move]")
    expect(page.locator("[data-move][tabindex='0']")).to_have_count(1)

    moves, (row, column) = vector["moves"].split(), on_grid("a1")
    for move in moves[:8]:
        to_row, to_column = on_grid(move)
        for steps, less, more in (
            (to_row - row, "Up", "Down"),
            (to_column - column, "Left", "Right"),
        ):
            for _ in range(abs(steps)):
                keys.press(f"Arrow{less if steps < 0 else more}")
        keys.press("Enter")
        row, column = to_row, to_column
    keys.type(" ".join(moves[8:]).upper().replace(" ", ""))

    expect(page.locator(".board")).to_have_attribute("data-result", vector["result"])
    expect(status(page)).to_contain_text("most boards wins")
    expect_moves(page, vector["moves"])


def test_a_free_choice_leaves_out_the_closed_board_and_a_wrong_cell_says_why(page):
    start_game(page, "Two players")
    play(page, CENTRE_TAKEN)
    expect(page.locator(PLAYABLE)).to_have_count(70)
    expect(page.locator("#announcer")).to_contain_text("X played e5, and took the centre board.")
    cell(page, "e2").click(force=True)
    expect(status(page)).to_contain_text("That board is already won")
    play(page, "a3")
    cell(page, "b1").click(force=True)
    expect(status(page)).to_contain_text("sent you to the top-right board")
    expect_moves(page, f"{CENTRE_TAKEN} a3")


def test_pointing_at_a_cell_previews_where_it_sends_the_opponent(page, server):
    open_position(page, server, CENTRE_TAKEN)
    expect(page.get_by_role("group", name=re.compile("^Board "))).to_have_count(9)
    button(page, "a3, empty, sends to top-right").hover()
    expect(page.locator(".target")).to_have_attribute("data-letter", "c")
    expect(status(page)).to_contain_text("This move sends X to the top-right board")
    button(page, "b5, empty, gives a free choice").hover()
    expect(status(page)).to_contain_text("This move gives X a free choice")
    expect(page.locator("[data-mark]")).to_have_count(5)


def test_a_tap_is_drawn_in_the_next_frame_before_the_server_answers(new_visitor):
    page = new_visitor(PHONE)
    link = Link(page)
    start_game(page, "Play the computer")
    link.stalled = True
    page.evaluate(
        """() => { window.nextFrame = new Promise((resolve) => addEventListener("pointerup",
            () => requestAnimationFrame(() => resolve(
                document.querySelector("[data-mark=x]:has(.mark:not(.ghost))")?.dataset.move)),
            { capture: true })) }"""
    )
    cell(page, "e5").tap()
    assert page.evaluate("nextFrame") == "e5"
    expect(page.locator(".moves .unconfirmed")).to_have_text("e5")


@pytest.mark.real_time
def test_a_page_keeps_its_place_in_a_busy_servers_queue_but_not_for_ever(page):
    start_game(page, "Two players")
    page.clock.install()
    page.add_init_script(
        """window.sockets = [];
        window.WebSocket = class extends WebSocket {
            constructor(url) { super(url); if (url.includes("/play/")) sockets.push(this) }
            set onmessage(unheard) {}
        }"""
    )
    page.reload()
    page.wait_for_function("() => sockets[0]?.readyState === WebSocket.OPEN")
    page.clock.fast_forward(15_000)
    assert page.evaluate("sockets[0].readyState === WebSocket.OPEN")
    page.clock.fast_forward(15_000)
    page.wait_for_function("() => sockets.length === 2")


class TestTouch:
    @pytest.fixture
    def page(self, new_visitor):
        return new_visitor(PHONE)

    @pytest.mark.real_time
    def test_a_double_tap_sends_one_move(self, page):
        link = Link(page)
        start_game(page, "Two players")
        for _ in range(2):
            cell(page, "e5").tap(force=True)
        expect_moves(page, "e5")
        assert sum('"move"' in text for text in link.sent) == 1

    def test_a_press_previews_and_releasing_elsewhere_cancels(self, page):
        start_game(page, "Two players")
        screen = page.context.new_cdp_session(page)

        def touch(kind, move=None):
            box = move and cell(page, move).bounding_box()
            points = [{"x": box["x"] + 15, "y": box["y"] + 15}] if move else []
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        touch("touchStart", "e4")
        expect(page.locator(".target")).to_have_attribute("data-letter", "d")
        touch("touchMove", "e6")
        touch("touchEnd")
        expect(page.locator(".ghost")).to_have_count(0)
        cell(page, "a1").tap()
        expect_moves(page, "a1")

    def test_tap_twice_to_confirm_is_a_remembered_setting(self, page):
        start_game(page, "Two players")
        button(page, "Settings").tap()
        page.get_by_label("Tap twice to confirm").check()
        page.reload()
        cell(page, "a1").tap()
        cell(page, "e5").tap()
        expect(status(page)).to_contain_text("Tap it again")
        cell(page, "e5").tap()
        expect_moves(page, "e5")

    @pytest.mark.real_time
    def test_quick_taps_on_the_replay_arrows_step_back_and_do_not_zoom(self, page, server):
        open_position(page, server, CENTRE_TAKEN)
        expect(page.locator(".moves")).to_be_hidden()
        button(page, "Moves").tap()
        for _ in range(4):
            button(page, "Previous move").tap()
        expect(page.locator("[data-mark]")).to_have_count(1)
        expect(page.locator(PLAYABLE)).to_have_count(0)
        expect(button(page, "Previous move")).to_have_css("touch-action", "manipulation")
        assert page.evaluate("visualViewport.scale") == 1
        button(page, "Last move").tap()
        expect(page.locator(PLAYABLE)).to_have_count(70)


def test_the_guidance_can_be_turned_off_and_on_again(page, server):
    open_position(page, server, "e3")
    button(page, "Settings").click()
    guidance = page.get_by_label("Explain the rules as I play")
    guidance.uncheck()
    expect(status(page)).to_contain_text("X played in the centre board.")
    expect(page.locator(".board .arrow")).to_have_count(0)
    guidance.check()
    expect(status(page)).to_contain_text("X took the top-right cell")
    expect(page.locator(".board .arrow")).to_have_count(1)


def test_a_hint_and_an_undo_mark_the_game_as_assisted(page, server):
    open_position(page, server, f"{CENTRE_TAKEN} a1", "Play the computer")
    expect(page.locator(".assisted")).to_be_hidden()
    button(page, "Hint").click()
    expect(page.locator(f"{PLAYABLE}.hinted")).to_have_count(1)
    expect(page.locator(".assisted")).to_be_visible()
    button(page, "Undo").click()
    expect_moves(page, "e1 a5 e9 i5")
    expect(page.get_by_role("group", name="Board e, centre, to play")).to_be_visible()
    expect(page.locator(".hinted")).to_have_count(0)


def test_undo_resign_and_new_game_while_the_computer_thinks(page):
    link = Link(page)
    first = start_game(page, "Play the computer", "5 Master")
    thinking = page.get_by_role("img", name="Thinking")

    def move_and_then(*buttons):
        link.stalled = True
        play(page, "e5")
        expect(thinking).to_be_visible()
        for name in buttons:
            button(page, name).click()
        link.release()

    move_and_then("Undo")
    expect_moves(page, "")
    expect(thinking).to_have_count(0)

    move_and_then("Resign", "Yes, resign")
    expect(status(page)).to_contain_text("You resigned")
    expect(thinking).to_have_count(0)

    page.goto(GAME_PAGE)
    button(page, "Play the computer").click()
    second = game_id(page)
    move_and_then("New game", "Play the computer")
    expect(page).not_to_have_url(re.compile(second))
    assert game_id(page) != first
    expect(page.locator(PLAYABLE)).to_have_count(81)
    expect(thinking).to_have_count(0)


def test_a_reload_keeps_the_game_and_the_site_offers_to_continue_it(page):
    game = start_from_game_page(page, "Two players", "Most boards wins")
    play(page, "e5 e1")
    page.reload()
    expect_moves(page, "e5 e1")
    expect(page.locator(".game-facts")).to_have_text("Most boards wins")
    page.goto("/")
    page.get_by_role("link", name="Continue").click()
    assert game_id(page) == game
    play(page, "a9")
    expect_moves(page, "e5 e1 a9")


def test_a_page_with_no_socket_has_the_moves_that_were_sent_while_it_loaded(page):
    page.context.route_web_socket("**/ws/**", lambda _: None)  # none ever answers
    address = f"/play/{make_game(page, 'Two players')}/"
    page.goto(address)
    with overtaken_tab(page, address) as late:
        play(page, "e5")
        wait_for(page, lambda: page.evaluate("localStorage['outbox-sent-at']"))
    expect_moves(late, "e5")


def test_moves_made_while_the_link_is_down_survive_a_reload_and_arrive_once(page, server):
    link = Link(page)
    game = start_game(page, "Two players")
    link.cut()
    play(page, "e5 e1 a9")
    expect(badge(page)).to_be_visible()
    page.reload()
    expect_moves(page, "e5 e1 a9")
    link.up = True
    game_id(page)
    expect_moves(page, "e5 e1 a9")
    assert server.sql("SELECT moves FROM games_game WHERE id = ?", game) == [("e5 e1 a9",)]


def test_after_a_crash_the_computer_moves_once_with_no_reload(new_visitor, server, expected_errors):
    expected_errors += NETWORK_ERRORS
    # So the device has no computer of its own, and the reply is the server's.
    page = new_visitor(extra_http_headers={"Save-Data": "on"})
    game = start_game(page, "Play the computer")
    server.stop(kill=True)
    play(page, "e5")
    server.start()

    expect(page.locator(".moves button")).to_have_count(2)
    assert server.sql("SELECT version FROM games_game WHERE id = ?", game) == [(2,)]


def test_a_finished_game_replays_by_keys_and_by_itself(page, server):
    open_position(page, server, "e5 e1 a9")
    button(page, "Resign").click()
    button(page, "Yes, resign").click()
    expect(status(page)).to_contain_text("O resigned")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(page.locator("[data-mark]")).to_have_count(1)
    button(page, "Autoplay").click()
    expect(page.locator("[data-mark]")).to_have_count(3)
    expect(button(page, "Autoplay")).to_have_attribute("aria-pressed", "false")


def test_a_move_is_typed_on_other_layouts_and_on_the_number_pad(page):
    start_game(page, "Two players")
    keyboard = page.context.new_cdp_session(page)
    russian = [("\N{CYRILLIC SMALL LETTER U}", "KeyE"), ("5", "Digit5")]
    azerty = [("e", "KeyE"), ("&", "Digit1")]
    without_num_lock = [("a", "KeyA"), ("ArrowLeft", "Numpad4")]
    for key, code in russian + azerty + without_num_lock:
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    expect_moves(page, "e5 e1 a4")
    expect(cell(page, "a4")).to_be_focused()
