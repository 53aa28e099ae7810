"""The solo rating and a win's moment, as a player meets them."""

import re

from playwright.sync_api import expect

from games.engine import Mark, Variant
from games.ratings.solo import Solo
from games.results.queries.solo import Strength
from tests.accounts.factories import wins_for
from tests.browser.offline_pages import (
    NETWORK_ERRORS,
    SAVED,
    hold,
    install,
    stored,
    wait_for,
)
from tests.browser.pages import (
    PHONE,
    button,
    expect_accessible,
    open_position,
    play,
)

*NEARLY_WON, WINNING_MOVE = wins_for("x")[0].split()
STANDARD = Variant.STANDARD


def places(page):
    return [page.locator(part).bounding_box() for part in (".board", ".actions")]


def test_a_win_has_its_moment_and_a_level_shows_no_rating(new_visitor, server):
    page = new_visitor(PHONE, permissions=["clipboard-read", "clipboard-write"])
    won = open_position(page, server, " ".join(NEARLY_WON), "Play the computer")
    before = places(page)
    reports = hold(page, f"**/play/solo/?game={won}")
    play(page, WINNING_MOVE)
    moment = page.locator(".status")
    expect(moment).to_contain_text("You win!")
    wait_for(page, lambda: reports)
    reports[0].continue_()  # only the server knows of a personal best
    expect(moment).to_contain_text(f"this level in {len(NEARLY_WON) // 2 + 1} moves")
    expect(page.get_by_text(re.compile("rating|your level"))).to_have_count(0)
    expect(moment).to_be_in_viewport(ratio=1)
    assert places(page) == before
    button(page, "Share").tap()
    expect(page.locator(".toast")).to_contain_text("copied")
    shared = page.evaluate("navigator.clipboard.readText()")
    assert shared.startswith("I beat Bat, a computer opponent,")
    assert shared.endswith(f"/play/{won}/")
    expect_accessible(page)

    button(page, "Play Spider").tap()
    expect(page.locator(".seat.top")).to_contain_text("Computer (Spider)")


def test_match_me_shows_progress_and_plays_on_offline_at_the_strength_last_told(
    new_visitor, server, new_games, expected_errors
):
    expected_errors += NETWORK_ERRORS
    page = install(new_visitor, server)
    open_position(page, server, " ".join(NEARLY_WON), "Play the computer", "Match me")
    standing = page.locator(".solo-badge")
    expect(standing).to_have_text("Finding your level 0 of 10 games")
    play(page, WINNING_MOVE)
    expect(standing).to_have_text("Finding your level 1 of 10 games")
    first = Solo().opponent(STANDARD, Mark.X)
    second = Solo().after(1, first, Mark.X).opponent(STANDARD, Mark.O)
    told = Strength.nearest(second, STANDARD)._asdict()
    wait_for(page, lambda: stored(page, "copy match-me")[0]["strengths"][STANDARD]["o"] == told)

    server.stop()
    page.goto("/offline/play/?mode=computer&level=match&side=o")
    expect(page.locator(".seat.top")).to_contain_text("Computer, Match me")
    expect(page.locator(".moves button")).to_have_count(1)
    expect(standing).to_be_hidden()
    button(page, "Resign").click()
    button(page, "Yes, resign").click()
    expect(page.locator(".status")).to_contain_text("resigned")
    expect(page.get_by_role("link", name="Take a lesson")).to_be_in_viewport(ratio=1)
    server.start()
    expect(standing).to_have_text("Finding your level 2 of 10 games")
    assert new_games("matched, opponent_rating") == [(1, first), (1, second)]


def test_a_game_that_was_only_opened_offline_is_not_called_saved(page, expected_errors):
    expected_errors += NETWORK_ERRORS
    page.route("**/play/upload/", lambda route: route.abort())
    page.goto("/offline/play/")
    expect(page.locator("[data-link=offline]")).to_be_attached()
    wait_for(page, lambda: stored(page, "outbox"))
    page.goto("about:blank")
    page.unroute("**/play/upload/")
    page.add_init_script("addEventListener('looked-again', () => { window.isShown = true; })")
    page.goto("/history/")
    page.wait_for_function("() => window.isShown")  # the message would have come first
    assert page.get_by_text(SAVED).count() == 0
