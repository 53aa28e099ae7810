"""A newcomer on a phone, from one tap to a win, with no notation, rating or warning on the way."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.fitting import expect_nothing_cut_off
from tests.browser.lobby_pages import overlap
from tests.browser.offline_pages import NETWORK_ERRORS, badge, install, stored, wait_for
from tests.browser.pages import (
    GAME_PAGE,
    PHONE,
    PLAYABLE,
    button,
    cell,
    expect_accessible,
    game_id,
    go_back,
    open_position,
    playable,
    status,
)

#: X has a free choice. One cell wins, and after another the computer has only winning moves.
NEARLY_OVER = (
    "e5 e8 h2 b4 d7 g9 i3 c5 e7 g1 a2 b5 e6 f7 g7 g5 e9 i5 e3 c1 a4 d4 d9 i6 f5 i1 a6 f4 d3 c6 "
    "f1 a9 i4 d2 b7 a3 c7 a7 i2 b2 b8 h7 i8 h3 c2 b1 a8 h9 i7 f2 b6 f6 f3 c4 d8 h8"
)
WINS, LOSES = "f9", "b9"

UNKIND = re.compile(r"\b[a-i][1-9]\b|\d{3}|%|[−-]\d|rating|rated|score|blunder|counts as", re.I)
#: All the text that can be seen, with what stylesheets add. Screen readers do get cells' names,
#: and the game page's chapters teach them.
SEEN = """() => [...document.querySelectorAll("body *")].flatMap((part) => {
    if (!part.checkVisibility() || part.closest(".visually-hidden, .chapter")) return [];
    const own = [...part.childNodes].filter((node) => node instanceof Text).map(({ data }) => data);
    const drawn = ["::before", "::after"].map((at) => getComputedStyle(part, at).content);
    return [...own, ...drawn.filter((content) => /^"\\w/.test(content)).map(() => "a1")];
}).join(" ")"""
SET_MOVES_ON_DEVICE = """([id, moves]) => new Promise((resolve) => {
    const opening = indexedDB.open("cave");
    opening.onsuccess = () => {
        const change = opening.result.transaction("items", "readwrite");
        const entry = change.objectStore("items").get(`outbox game ${id}`);
        entry.onsuccess = () => {
            entry.result.content.json.moves = moves;
            change.objectStore("items").put(entry.result, `outbox game ${id}`);
        };
        change.oncomplete = resolve;
        opening.result.close();
    };
})"""


def expect_kind(page):
    assert UNKIND.findall(page.evaluate(SEEN)) == [], page.url
    expect(page.locator("dialog[open], .flash, .status.warning")).to_have_count(0)
    expect_nothing_cut_off(page)


def begin_with_a_tap(page, path):
    page.goto(path)
    expect(page.locator(PLAYABLE)).to_have_count(81)
    expect_kind(page)
    cell(page, "e5").tap()
    expect(page.locator(".seat.top")).to_contain_text("Beginner")
    expect(cell(page, "e5")).to_have_attribute("data-mark", "x")
    lesson = re.compile(r"O took the (\S+) cell, so you play in the \1 board")
    for part in status(page), page.locator("#announcer"):
        expect(part).to_contain_text(lesson)
    expect(page.locator(".board .arrow")).to_be_visible()
    expect_kind(page)

    button(page, "Hint").tap()
    expect(status(page)).to_contain_text("try the green cell")
    expect_kind(page)
    page.locator(".hinted").tap()
    expect(page.locator("[data-mark=o]")).to_have_count(2)
    return page.url.split("/")[-2]


def lose(page, sentence):
    expect(status(page)).to_contain_text("so you may play in any open one")
    playable(page, LOSES).tap()
    expect(status(page)).to_contain_text("The computer wins")
    expect(status(page)).to_contain_text(sentence, timeout=120_000)
    assert not overlap(status(page).bounding_box(), button(page, "Try from there").bounding_box())
    expect(page.locator(".button.primary:visible")).to_have_text("Try from there")
    expect(page.get_by_role("link", name=re.compile("esson"))).to_be_in_viewport(ratio=1)
    expect_kind(page)


def win(page, next_step="Rematch"):
    """A game that was played on leads to a whole one, and not to the next level."""
    expect(page.locator("[data-mark]")).to_have_count(len(NEARLY_OVER.split()))
    expect(status(page)).to_contain_text("Your turn")
    expect_kind(page)
    playable(page, WINS).tap()
    expect(status(page)).to_contain_text("You win!")
    expect(page.locator(".button.primary:visible")).to_have_text(next_step)
    expect(button(page, next_step)).to_be_in_viewport(ratio=1)
    line = page.locator(".strike").bounding_box()
    for part in status(page), button(page, next_step):
        assert not overlap(part.bounding_box(), line)
    expect_kind(page)


@pytest.mark.journey
def test_from_one_tap_through_a_loss_and_its_key_moments_to_a_win(new_visitor, server):
    page = new_visitor(PHONE)
    game = begin_with_a_tap(page, "/")
    server.sql("UPDATE games_game SET moves = ? WHERE id = ?", NEARLY_OVER, game)
    page.reload()
    lose(page, "It turned when you missed a move that wins the game.")
    expect_accessible(page)

    page.get_by_role("link", name="Review", exact=True).tap()
    counter = page.get_by_text(re.compile(r"Key moment \d of \d"))
    expect(counter).to_be_visible(timeout=120_000)
    for number in range(2, int(counter.inner_text()[-1]) + 1):
        expect_kind(page)
        button(page, "Next moment").tap()
        expect(counter).to_contain_text(f"moment {number} of")
    expect(page.get_by_text("This is where it turned", exact=True)).to_be_visible()
    expect_kind(page)
    button(page, "Try from here").tap()
    assert game_id(page) != game
    win(page)

    page.goto(f"/play/{game}/")
    expect(page.locator(".fault")).to_have_attribute("data-move", LOSES)
    button(page, "Try from there").tap()
    win(page)
    expect(button(page, "Share")).to_be_hidden()

    open_position(page, server, NEARLY_OVER, "Play the computer")
    win(page, "Play Spider")
    button(page, "Play Spider").tap()
    expect(page.locator(".seat.top")).to_contain_text("Computer (Spider)")


def test_with_no_connection_too(new_visitor, server, new_games, expected_errors):
    expected_errors += NETWORK_ERRORS
    page = install(new_visitor, server)
    server.stop()
    game = begin_with_a_tap(page, GAME_PAGE)
    expect(badge(page)).to_be_visible()
    wait_for(page, lambda: len(stored(page, "outbox game")[0]["json"]["moves"]) == 4)
    page.goto("/")
    page.evaluate(SET_MOVES_ON_DEVICE, [game, NEARLY_OVER.split()])
    page.goto(f"/play/{game}/")
    lose(page, "Your last good chance was at your move in the top board.")
    expect(page.get_by_role("link", name="Review", exact=True)).to_be_disabled()
    button(page, "Try from there").tap()
    win(page)

    server.start()
    expect(badge(page)).to_be_hidden()
    given = len(NEARLY_OVER.split())
    assert sorted(new_games("result, level, given_plies")) == [("o", 1, 0), ("x", 1, given)]


@pytest.mark.back_forward_cache
def test_a_tap_starts_one_game_and_back_finds_the_board_empty(new_visitor, new_games):
    page = new_visitor(PHONE)
    page.goto(GAME_PAGE)
    expect(page.locator(PLAYABLE)).to_have_count(81)
    page.evaluate("""() => {
        for (const move of ["c3", "g7"]) document.querySelector(`[data-move=${move}]`).click();
    }""")
    game_id(page)
    go_back(page)
    expect(page.locator(PLAYABLE)).to_have_count(81)
    button(page, "Play the computer").tap()
    game_id(page)
    assert new_games("substr(moves, 1, 2), assisted") == [("c3", 0), ("", 0)]
