"""An online game on the play page: clocks, offers, absence, recovery and watching."""

import re

from playwright.sync_api import expect

from tests.browser.offline_pages import NETWORK_ERRORS
from tests.browser.pages import (
    PHONE_SIDEWAYS,
    PLAYABLE,
    button,
    expect_accessible,
    expect_moves,
    play,
    status,
    take_turns,
)
from tests.vectors import SHORTEST_WIN


def running_clock(page, side):
    return page.locator(f".seat.{side} .clock.running")


def test_a_whole_game_with_a_spectator_and_then_a_rematch(meet, new_visitor):
    x, o = meet()
    watcher = new_visitor(PHONE_SIDEWAYS)
    watcher.goto(x.url)
    expect(watcher.locator(PLAYABLE)).to_have_count(0)
    expect(button(x, "Hint")).to_have_count(0)
    for page in o, watcher:
        for part in ".board", ".status", ".top .clock", ".bottom .clock":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.999)

    take_turns(x, o, SHORTEST_WIN)
    expect(status(x)).to_contain_text("You win!")
    for page in o, watcher:
        expect(status(page)).to_contain_text(f"{x.name} wins")
        expect(page.locator(".clock.running")).to_have_count(0)
    expect_accessible(o)

    button(o, "Rematch").click()
    button(x, "Accept").click()
    expect(x.locator(".seat.bottom.o")).to_contain_text("score 1")
    expect(o.locator(PLAYABLE)).to_have_count(81)
    expect(watcher.get_by_role("link", name="Next game")).to_be_visible()


def test_after_takebacks_both_pages_agree_and_a_draw_can_be_declined_or_agreed(meet):
    x, o = meet("e5 e1 a9 i3 c7")

    def expect_turn(moves, side, board):
        for page in x, o:
            expect_moves(page, moves)
            expect(page.locator(".small-board.active")).to_have_attribute("data-letter", board)
            expect(running_clock(page, side)).to_be_visible()

    button(x, "Take back").click()
    expect(status(o)).to_contain_text("asks for a takeback")
    button(o, "Accept").click()
    expect_turn("e5 e1 a9 i3", "x", "c")
    play(x, "c2")
    expect_turn("e5 e1 a9 i3 c2", "o", "b")
    button(o, "Take back").click()
    button(x, "Accept").click()
    expect_turn("e5 e1 a9", "o", "i")

    button(x, "Offer draw").click()
    button(o, "Decline").click()
    expect(status(x)).to_contain_text("declined")
    button(o, "Offer draw").click()
    button(x, "Accept").click()
    expect(o.locator(".board")).to_have_attribute("data-result", "draw")


def test_a_dropped_link_loses_no_move_and_a_reload_keeps_the_seat_and_clocks(meet):
    x, o = meet("e5 e1")
    o.link.cut()
    expect(status(o)).to_contain_text("Reconnecting")
    expect(x.locator(".seat.top")).to_contain_text("Away")
    play(x, "a9")
    o.link.up = True
    expect_moves(o, "e5 e1 a9")
    expect(running_clock(o, "o")).to_be_visible()
    expect(o).to_have_title(re.compile("^Your turn"))
    expect(x).not_to_have_title(re.compile("^Your turn"))

    # The move arrives, but its answer does not.
    o.link.stalled = True
    play(o, "i3")
    expect_moves(x, "e5 e1 a9 i3")
    o.link.cut()
    o.link.up, o.link.stalled = True, False
    expect_moves(o, "e5 e1 a9 i3")

    x.reload()
    expect(running_clock(x, "x")).to_have_text(re.compile(r"[45]:\d\d"))
    x.link.cut()
    play(x, "c7")
    button(o, "Resign").click()
    button(o, "Yes, resign").click()
    expect(status(o)).to_contain_text("You resigned")
    x.link.up = True
    expect(status(x)).to_contain_text("c7 was taken back")
    expect_moves(x, "e5 e1 a9 i3")


def test_a_tab_that_comes_back_asks_for_the_truth_at_once(meet):
    x, o = meet("e5 e1")
    o.link.up, o.link.stalled = False, True
    play(x, "a9")
    expect_moves(x, "e5 e1 a9")
    o.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    # The link is dead without having closed, so only the unanswered question reveals it.
    expect(status(o)).to_contain_text("Reconnecting")
    assert any('"sync"' in text for text in o.link.sent)
    o.link.up, o.link.stalled = True, False
    expect_moves(o, "e5 e1 a9")


def test_an_absent_opponents_game_is_claimed_after_a_countdown(meet, server):
    x, o = meet("e5 e1 a9")
    o.close()
    expect(status(x)).to_contain_text(re.compile(r"claim the game in \d+ s"))
    expect(button(x, "Claim the win")).to_have_count(0)
    server.sql(
        """UPDATE games_game SET version = version + 1,
           o_away_since = datetime('now', '-58 seconds'),
           turn_started_at = datetime('now', '-58 seconds') WHERE id = ?""",
        x.game,
    )
    button(x, "Claim the win").click()
    expect(status(x)).to_contain_text(f"{o.name} left the game")


def test_a_clock_that_the_server_holds_stands_still_on_the_page(meet, server):
    x, o = meet("e5 e1")
    server.sql(
        "UPDATE games_game SET given_back_until = datetime('now', '+10 minutes'),"
        " version = version + 1 WHERE id = ?",
        x.game,
    )
    play(x, "a9")
    expect(status(o)).to_contain_text("were given back")
    expect(running_clock(o, "o")).to_have_text("5:00")
    o.evaluate("""() => {
        const now = performance.now.bind(performance);
        performance.now = () => now() + 11 * 60_000;
    }""")
    expect(running_clock(o, "o")).to_have_text(re.compile(r"^3:\d\d"))


def test_a_restart_gives_time_back_and_says_so(meet, server, expected_errors):
    expected_errors += NETWORK_ERRORS
    x, o = meet("e5 e1")
    server.stop()
    for page in x, o:
        page.link.cut()
    # Ten minutes pass, which is longer than X had.
    for table, column in [
        ("games_process", "heartbeat_at"),
        ("games_game", "turn_started_at"),
        ("games_game", "deadline"),
    ]:
        earlier = f"strftime('%Y-%m-%d %H:%M:%f', {column}, '-600 seconds')"
        server.sql(f"UPDATE {table} SET {column} = {earlier}")
    server.start()
    x.link.up = o.link.up = True
    expect(status(x)).to_contain_text(re.compile(r"6\d\d s were given back"))
    play(x, "a9")
    expect_moves(o, "e5 e1 a9")
