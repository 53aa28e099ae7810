"""The twelve opponents, as a player meets them offline and while waiting in the lobby."""

from playwright.sync_api import expect

from games.ai import analyse
from games.engine import Position
from tests.browser.lobby_pages import enter_lobby, expect_connected, same_game
from tests.browser.offline_pages import (
    NETWORK_ERRORS,
    close_tab,
    install,
    moves_shown,
    stored,
    wait_for,
)
from tests.browser.pages import (
    PHONE,
    PLAYABLE,
    button,
    expect_accessible,
    expect_no_sideways_scroll,
    game_id,
    play,
    status,
)

#: The device's computer cannot be seeded, and once in a long while it may hold a draw.
GAMES_TRIED = 3


def play_well(page):
    """To the end of the game. Returns whether X won."""
    while True:
        expect(page.locator(f"{PLAYABLE}, .status.ended").first).to_be_attached()
        position = Position().play(*moves_shown(page).split())
        if position.outcome:
            return position.outcome.winner == "x"
        page.keyboard.type(str(analyse(position, 3000).best.move))


def expect_marks(page, *names):
    expect(page.locator(".opponent:has(.beaten:visible) strong")).to_have_text(list(names))


def test_an_opponent_is_beaten_offline_and_found_marked(
    new_visitor, server, new_rows, expected_errors
):
    expected_errors += NETWORK_ERRORS
    page = install(new_visitor, server)
    server.stop()
    for _ in range(GAMES_TRIED):
        page.goto("/opponents/")
        expect(button(page, "Play Snail")).to_contain_class("primary")
        button(page, "Play Moth").tap()
        expect(page.locator(".seat.top")).to_contain_text("Computer (Moth)")
        expect(page.locator(".seat.top .emblem.moth")).to_be_visible()
        if play_well(page):
            break
    expect(status(page)).to_contain_text("You have beaten Moth.")
    expect(button(page, "Play Bat")).to_contain_class("primary")

    page.goto("/")
    expect(page.locator(".start summary")).to_contain_text("Moth")
    expect(button(page, "Play Bat")).to_be_visible()
    page.get_by_role("link", name="All twelve").tap()
    expect_marks(page, "Moth")
    expect(page.get_by_text("You have beaten 1 of 12.")).to_be_visible()
    expect_accessible(page)
    expect_no_sideways_scroll(page)

    page = close_tab(page)
    server.start()
    page.goto("/opponents/")
    expect(page.locator("html:not([data-offline])")).to_be_attached()
    expect_marks(page, "Moth")
    assert new_rows("games_beatenopponent", "creature") == [("moth",)]
    wait_for(page, lambda: [one["beaten"] for one in stored(page, "copy match-me")] == [["moth"]])


def test_a_lone_seeker_is_offered_the_computer_and_called_from_its_game(new_visitor):
    page = enter_lobby(new_visitor(PHONE))
    button(page, "Play anyone").tap()
    expect(page.get_by_text("Looking for an opponent")).to_be_visible()
    expect(button(page, "Play Bat")).to_be_hidden()
    waited = page.evaluate("""() => {
        const { id, since } = JSON.parse(sessionStorage["quick-match"]);
        return sessionStorage["quick-match"] = JSON.stringify({ id, since: since - 14_500 });
    }""")
    page.reload()
    expect(page.locator(".meanwhile")).to_contain_text("Computer, level 2 (Bat)")
    expect(page.locator(".meanwhile")).to_be_visible()
    assert page.evaluate("sessionStorage['quick-match']") == waited, "the wait began again"
    button(page, "Play Bat").tap()
    alone = game_id(page)
    expect_connected(page)
    for part in page.get_by_text("Looking for an opponent"), button(page, "Cancel"):
        expect(part).to_be_in_viewport(ratio=0.999)
    button(page, "Menu").tap(trial=True)
    expect_accessible(page)
    play(page, "e5")
    expect(page.locator(".moves button")).to_have_count(2)

    other = enter_lobby(new_visitor())
    button(other, "Play anyone").click()
    page.wait_for_url(f"**/play/{game_id(other)}/")
    same_game(page, other)
    page.goto(f"/play/{alone}/")
    expect(page.locator(".moves button")).to_have_count(2)
    expect(page.locator(PLAYABLE).first).to_be_visible()
