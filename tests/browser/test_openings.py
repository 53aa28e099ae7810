from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    button,
    cell,
    expect_accessible,
    expect_moves,
    expect_no_sideways_scroll,
    game_id,
    go_back,
    play,
)
from tests.browser.review_pages import import_game

WON = '[X "Computer, level 2"]\n[Result "0-1"]\n\ne5 e9 i2 b7 g6 f1 a8 h4 d3 c5'


def test_a_reviews_opening_leads_into_the_explorer_and_on_into_a_game(new_visitor):
    page = new_visitor(PHONE)
    import_game(page, WON)
    expect(page.locator(".opening")).to_contain_text("left the opening book at move")
    page.set_viewport_size({"width": 1280, "height": 720})
    button(page, "Show details").click()
    page.get_by_role("link", name="Export").scroll_into_view_if_needed()
    expect(page.locator(".board")).to_be_in_viewport(ratio=0.999)
    page.set_viewport_size(PHONE["viewport"])
    page.get_by_role("link", name="Centre opening: Corner reply").click()
    heading, rows = page.get_by_role("heading", level=1), page.locator(".opening-moves button")
    expect(heading).to_have_text("Centre opening: Corner reply")
    expect(page.locator("#moves-note")).to_contain_text("Scores from the opening book.")
    expect(rows.filter(has_text="As O, you won 1 of 1 game.")).to_have_count(1)
    expect_accessible(page)
    expect_no_sideways_scroll(page)

    for _ in range(page.locator("[data-mark]").count() - 1):
        button(page, "Step back").click()
    expect(heading).to_have_text("Centre opening")
    expect(rows).to_contain_text(["Corner reply", "Edge reply"])
    rows.last.click()
    expect(heading).to_have_text("Centre opening: Edge reply")
    play(page, "b9")
    page.reload()
    expect(cell(page, "b9")).to_have_attribute("data-mark", "x")

    button(page, "Play on from here").click()
    button(page, "Play the computer").click()
    game_id(page)
    expect_moves(page, "e5 e2 b9")
    expect(cell(page, "i1")).to_have_attribute("aria-disabled", "false")
    go_back(page)
    expect(heading).to_have_text("Centre opening: Edge reply")


def test_the_explorer_says_when_the_link_is_down_and_carries_on(page, expected_errors):
    expected_errors.append("ERR_INTERNET_DISCONNECTED")
    page.goto("/openings/")
    rows = page.locator(".opening-moves button")
    expect(rows).to_have_count(15)
    page.context.set_offline(True)
    play(page, "e5")
    expect(page.locator("#moves-title")).to_have_text("Offline")
    expect(rows).to_have_count(0)
    page.context.set_offline(False)
    expect(rows).to_have_count(2)
