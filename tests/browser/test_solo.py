"""The solo rating and a win's moment, as a player meets them."""

from playwright.sync_api import expect

from games.ai.ladder import level_rating
from games.engine import Mark, Variant
from games.ratings.solo import Solo
from tests.accounts.factories import wins_for
from tests.browser.offline_pages import (
    NETWORK_ERRORS,
    SAVED,
    badge,
    hold,
    install,
    stored,
    wait_for,
)
from tests.browser.pages import (
    PHONE,
    button,
    expect_accessible,
    game_id,
    open_position,
    play,
)

*NEARLY_WON, WINNING_MOVE = wins_for("x")[0].split()
STANDARD = Variant.STANDARD


def places(page):
    parts = ".board", ".seat.bottom", ".status", ".actions"
    return [page.locator(part).bounding_box() for part in parts]


def test_a_win_has_its_moment_and_help_has_its_price(new_visitor, server):
    page = new_visitor(PHONE, permissions=["clipboard-read", "clipboard-write"])
    won = open_position(page, server, " ".join(NEARLY_WON), "Play the computer")
    before, rating = places(page), page.locator(".solo-badge")
    reports = hold(page, f"**/play/solo/?game={won}")
    play(page, WINNING_MOVE)
    moment = page.get_by_role("region", name="You beat level 2")
    solo = Solo().after(1, level_rating(2, STANDARD), Mark.X)
    expect(moment).to_contain_text(f"{solo.rating}?+{solo.rating - Solo().rating}")
    wait_for(page, lambda: reports)
    reports[0].continue_()  # only the server knows of a personal best
    expect(moment).to_contain_text(f"this level in {len(NEARLY_WON) // 2 + 1} moves")
    expect(moment).to_be_in_viewport(ratio=1)
    assert places(page) == before
    button(page, "Share").tap()
    expect(page.locator(".toast")).to_contain_text("copied")
    shared = page.evaluate("navigator.clipboard.readText()")
    assert shared.startswith("I beat level 2")
    assert shared.endswith(f"/play/{won}/")
    expect_accessible(page)

    button(page, "Play level 3").tap()
    expect(page.locator(".seat.top")).to_contain_text("Computer, level 3")
    begun = " ".join(NEARLY_WON[:4])
    server.sql("UPDATE games_game SET moves = ? WHERE id = ?", begun, game_id(page))
    page.reload()
    play(page, NEARLY_WON[4])
    expect(rating).to_contain_text("Rating at stake")
    button(page, "Undo").tap()
    expect(page.get_by_role("dialog")).to_contain_text("counts as a loss")
    button(page, "Use help").tap()
    lower = solo.after(0, level_rating(3, STANDARD), Mark.X).rating
    expect(rating).to_have_text(f"Counted as lost {lower}? −{solo.rating - lower}")


def test_match_me_follows_the_player_offline(new_visitor, server, new_games, expected_errors):
    expected_errors += NETWORK_ERRORS
    page = install(new_visitor, server)
    open_position(page, server, " ".join(NEARLY_WON), "Play the computer", "Match me")
    server.stop()
    expect(badge(page)).to_be_visible()
    play(page, WINNING_MOVE)
    first = Solo().opponent(STANDARD, Mark.X)
    solo = Solo().after(1, first, Mark.X)
    expect(page.get_by_role("region", name="You beat Match me")).to_contain_text(str(solo.rating))

    page.goto("/offline/play/?mode=computer&level=match&side=o")
    expect(page.locator(".seat.top")).to_contain_text("Computer, Match me")
    expect(page.locator(".solo-badge")).to_contain_text(str(solo.rating))
    expect(page.locator(".moves button")).to_have_count(1)
    page.goto("about:blank")
    server.start()
    page.goto("/history/")
    expect(page.get_by_text(SAVED)).to_be_visible()
    expect(page.locator(".entry")).to_have_count(2)
    assert new_games("matched, opponent_rating, solo_rating") == [
        (1, first, solo.rating),
        (1, solo.opponent(STANDARD, Mark.O), None),
    ]


def test_a_game_that_was_only_opened_offline_is_not_called_saved(page, expected_errors):
    expected_errors += NETWORK_ERRORS
    page.route("**/play/upload/", lambda route: route.abort())
    page.goto("/offline/play/")
    expect(page.locator("[data-link=offline]")).to_be_attached()
    wait_for(page, lambda: stored(page, "outbox"))
    page.goto("about:blank")
    page.unroute("**/play/upload/")
    page.add_init_script("addEventListener('games-shown', () => { window.isShown = true; })")
    page.goto("/history/")
    page.wait_for_function("() => window.isShown")  # the message would follow at once
    assert page.get_by_text(SAVED).count() == 0
