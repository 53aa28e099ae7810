import pytest
from playwright.sync_api import expect

from games.engine import Position, format_fen
from games.engine.records import read_records
from tests.browser.pages import (
    DESKTOP,
    PHONE,
    PLAYABLE,
    button,
    cell,
    double_click,
    expect_accessible,
    expect_moves,
    expect_no_cell_stands_out,
    expect_no_details,
    expect_no_sideways_scroll,
    game_id,
    go_back,
    make_game,
    open_position,
    play,
    playable,
    start_game,
    status,
    tap_and_expect_no_successor,
    wait_for_review,
)
from tests.browser.review_pages import (
    LAST_MOVES,
    LATE_START,
    THROWN_AWAY,
    hold_progress,
    import_game,
)
from tests.games.ai.reviewed_games import BEFORE_G9
from tests.vectors import ENDGAMES, position_of

#: X is level until the second part begins.
LOST_GAME = (
    "f4 d1 a4 d4 d7 g5 e1 a9 i3 c9 i6 f5 e8 h4 d2 b5 e6 f2 b1 a8 h7 g8 h2 b8 h6 f8",
    "h1 a7 g7 g2 b7 b2 d8 h3 c1 d5 e3 c7 e9 i1 d9 i9 i2 c8",
)


def test_a_review_opens_on_its_key_moments_and_offers_another_try(new_visitor, server):
    page = new_visitor(PHONE)
    game = make_game(page, "Play the computer", "X", "5 Master")
    server.sql(
        "UPDATE games_game SET start = ?, moves = ?, result = 'o', reason = 'line', "
        "finished_at = created_at, deadline = NULL WHERE id = ?",
        format_fen(Position().play(*LOST_GAME[0].split())),
        LOST_GAME[1],
        game,
    )
    page.goto(f"/play/{game}/review/")
    wait_for_review(page)
    title, text = page.locator(".verdict-title"), page.locator(".verdict-text")
    expect(page.get_by_text("Key moment 1 of 3")).to_be_visible()
    expect(title).to_have_text("This is where it turned")
    expect(text).to_contain_text("You sent O to the top-left board, and O could take it.")
    expect(cell(page, "h1")).to_have_accessible_name("h1, X, yellow cell")
    expect(cell(page, "h8")).to_have_accessible_name("h8, empty, green cell")
    expect(page.locator(".arrow")).to_be_visible()
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=0.999)
    expect_no_details(page)
    expect_accessible(page)

    button(page, "Watch what happens").tap()
    expect(cell(page, "a7")).to_have_attribute("data-mark", "o")
    button(page, "Back to the move").tap()
    expect(cell(page, "a7")).not_to_have_attribute("data-mark", "o")
    page.keyboard.press("End")  # the hidden move list must not take the board
    button(page, "Next moment").tap()
    page.reload()
    expect(title).to_have_text("There was a better move")
    button(page, "Next moment").tap()
    expect(text).to_contain_text("You got three in a row, and took the")
    button(page, "First moment").tap()

    button(page, "Show details").tap()
    expect(title).to_have_text("1. h1 ?? Blunder · Turning point")
    page.reload()
    expect(page.locator(".side.x .accuracy")).to_be_visible()
    button(page, "Hide details").tap()
    double_click(button(page, "Try from here"))
    expect(playable(page, "h8")).to_be_visible()
    ((player,),) = server.sql("SELECT x_id FROM games_game WHERE id = ?", game)
    again = "SELECT level, moves FROM games_game WHERE x_id = ? AND finished_at IS NULL"
    assert server.sql(again, player) == [(5, "")]


def test_a_page_shows_its_place_then_its_key_moments_and_only_then_the_accuracy(new_visitor):
    page = new_visitor(PHONE)
    import_game(page, THROWN_AWAY)
    wait_for_review(page)
    next_request = hold_progress(page)
    page.reload()
    request = next_request()
    whole = request.fetch().json()
    request.fulfill(json={"ahead": 3, "done": 0})
    expect(page.locator(".verdict-text")).to_contain_text("There are 3 games ahead of yours.")

    next_request().fulfill(json={"ahead": 0, "done": 2, "moments": whole["moments"]})
    expect(page.locator(".moment-count")).to_contain_text("Key moment 1 of")
    expect(page.locator(".accuracy")).to_have_text(["–", "–"])
    button(page, "Watch what happens").tap()
    place = button(page, "Back to the move").bounding_box()

    next_request().continue_()
    wait_for_review(page)
    assert button(page, "Back to the move").bounding_box() == place


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_details_give_each_moves_score_and_let_the_player_try_again(new_visitor, device):
    page = new_visitor(device)
    import_game(page, THROWN_AWAY)
    button(page, "Show details").click()
    wait_for_review(page)
    page.locator(".moves button").last.click()
    title, text = page.locator(".verdict-title"), page.locator(".verdict-text")
    expect(title).to_have_text("2… e3 ?? Blunder · Turning point")
    expect(text).to_contain_text("Better was e9, a proven win.")
    expect(cell(page, "e9")).to_have_accessible_name("e9, empty, proven win, best move")
    expect(button(page, "e3, Blunder").last).to_have_attribute("aria-current", "step")
    expect(page.locator(".side.o .accuracy")).to_contain_text("%")
    expect(page.locator(PLAYABLE)).to_have_count(0)
    expect_accessible(page)

    page.locator(".best-line button").first.click()
    expect(cell(page, "e9")).to_have_attribute("data-mark", "o")

    tap_and_expect_no_successor(page, "Try again")
    tap_and_expect_no_successor(page, "Show answer")
    button(page, "Try again").click()
    page.reload()
    expect_no_cell_stands_out(page)
    expect(page.locator("[data-score]")).to_have_count(0)
    play(page, "e4")
    expect(title).to_have_text("Not e4")
    button(page, "Try again").click()
    play(page, "e9")
    expect(title).to_have_text("Yes! e9 is best")
    expect(text).to_have_text("Proven: O wins with best play.")

    page.get_by_role("slider").click(position={"x": 1, "y": 30})
    expect(title).to_have_text("The start")
    button(page, "Next move").click()
    page.reload()
    expect(title).to_contain_text("1. b1 ")
    page.get_by_role("link", name="Back to the game").click()
    page.get_by_role("link", name="Review", exact=True).click()
    expect(title).to_contain_text("1. b1 ")
    page.goto(page.url.replace("#1", "#2"))
    expect(title).to_contain_text("1… a6 ")
    page.set_viewport_size({"width": 320, "height": 640})
    expect_no_sideways_scroll(page)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.real_time
def test_a_refutation_is_played_out_for_the_games_move_and_for_a_bad_try(new_visitor, device):
    page = new_visitor(device)
    page.clock.install()
    import_game(page, f"{format_fen(Position().play(*BEFORE_G9.split()))} g9")
    wait_for_review(page)
    button(page, "Show details").click()
    refutation = page.locator(".refutation .best-line-moves button:visible")
    expect(refutation.first).to_have_text("g9")
    button(page, "Show why").click()
    expect(cell(page, "g9")).to_have_attribute("data-mark", "x")
    page.clock.run_for(60_000)
    expect(page.locator(".board")).to_have_attribute("data-result", "o")
    expect(refutation.last).to_have_attribute("aria-current", "step")

    # Whatever the player does next takes over the board, and no card moves under their finger.
    button(page, "Show why").click()
    height = page.locator(".verdict").bounding_box()["height"]
    button(page, "Try again").click()
    assert page.locator(".verdict").bounding_box()["height"] == height
    page.clock.run_for(60_000)
    expect(refutation).to_have_count(0)
    play(page, "d5")
    expect(page.locator(".verdict-title")).to_have_text("Not d5")
    expect(page.locator(".verdict-text")).to_contain_text(
        "X sent O to the centre board, and O could take it"
    )
    reply = refutation.nth(1)
    reply.click()
    expect(cell(page, reply.inner_text())).to_have_attribute("data-mark", "o")
    expect(cell(page, "d5")).to_have_attribute("data-mark", "x")
    expect_no_sideways_scroll(page)


def test_swapping_seats_lets_the_player_mend_their_opponents_fault(new_visitor, server):
    page, before = new_visitor(PHONE), LAST_MOVES.removesuffix(" e3")
    game = make_game(page, "Play the computer", "X")
    server.sql(
        "UPDATE games_game SET start = ?, moves = ?, version = version + 1 WHERE id = ?",
        LATE_START,
        LAST_MOVES,
        game,
    )
    page.goto(f"/play/{game}/")
    button(page, "Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    page.get_by_role("link", name="Review", exact=True).click()
    wait_for_review(page)
    button(page, "Show details").click()
    button(page, "Swap seats").click()
    expect(page.get_by_role("dialog")).to_contain_text("You play O, just before 2… e3.")
    expect_accessible(page)
    double_click(button(page, "Play the computer"))
    assert game_id(page) != game
    expect_moves(page, before)
    expect(playable(page, "e9")).to_be_visible()
    ((player,),) = server.sql("SELECT x_id FROM games_game WHERE id = ?", game)
    assert server.sql("SELECT assisted FROM games_game WHERE o_id = ?", player) == [(1,)]


def test_a_review_leads_to_its_practice_to_insights_and_to_punishing_ones_own_fault(page):
    import_game(page, f"{format_fen(position_of(ENDGAMES[0]))} e3")
    wait_for_review(page)
    expect(page.locator(".to-practice")).to_be_hidden()
    button(page, "O").click()
    page.get_by_role("link", name="Practice: 1 exercise").click()
    expect(playable(page, "e9")).to_be_visible()
    go_back(page)
    page.get_by_role("link", name="Insights: what to work on").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Insights")
    go_back(page)
    button(page, "Show details").click()
    button(page, "Swap seats").click()
    expect(page.get_by_role("dialog")).to_contain_text("You play X, just after 1… e3.")
    button(page, "Play the computer").click()
    expect(status(page)).to_contain_text("Your turn")
    expect_moves(page, "e3")


def test_analysing_an_unfinished_game_marks_it_as_helped_and_says_so(page, server):
    moves = ENDGAMES[0]["moves"]
    game = open_position(page, server, moves, "Play the computer", "O")
    page.goto(f"/analysis/?moves={moves}")
    expect(page.locator(".toast")).to_contain_text("is now marked as helped")
    expect(page.locator("[data-tone=best]")).to_have_count(1)
    assert server.sql("SELECT assisted FROM games_game WHERE id = ?", game) == [(1,)]


def test_from_a_games_end_to_its_review_export_and_analysis(new_visitor, expected_errors):
    page = new_visitor(permissions=["clipboard-read", "clipboard-write"])
    start_game(page, "Two players")
    play(page, "e5 e1")
    button(page, "Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()

    expected_errors.append("ERR_FAILED")
    page.route("**/progress/", lambda route: route.abort())
    page.get_by_role("link", name="Review", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("O won by resignation")
    expect(page.locator(".verdict-title")).to_have_text("Offline")
    expect(page.get_by_role("progressbar")).to_be_in_viewport()
    page.unroute("**/progress/")
    expect(page.locator(".verdict-text")).to_have_text(
        "The game was over before much could happen."
    )
    button(page, "Show details").click()
    expect(page.locator(".verdict-title")).to_contain_text("1… e1")

    button(page, "Copy link").click()
    expect(page.locator(".toast")).to_have_text("Link copied.")
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    assert read_records(download.value.path().read_bytes())[0].result == "o"

    button(page, "Previous move").click()
    page.get_by_role("link", name="Open in analysis").click()
    expect(page.locator(".verdict-title")).to_have_text("O to play: centre board")
    expect(page.locator(".moves button")).to_have_text(["e5", "e1"])
