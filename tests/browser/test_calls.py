"""A player who waits for a game is called on whatever page they are."""

from playwright.sync_api import expect

from tests.browser.lobby_pages import challenge, choose, enter_lobby, same_game
from tests.browser.pages import (
    PHONE,
    button,
    expect_accessible,
    expect_no_sideways_scroll,
    game_id,
    make_game,
    status,
)
from tests.browser.set_up import make_account


def invite(page):
    button(page, "Play a friend").click()
    expect(page.locator("#share")).to_be_visible()
    return page.locator("#share input").input_value()


def take_the_seat(page, address):
    page.goto(address)
    button(page, "Accept and play").click()
    page.mouse.move(0, 0)  # or it would point at a cell, which the status then describes
    return game_id(page)


def test_a_seeker_who_watches_a_game_is_challenged_and_paired_there(new_visitor, own_server):
    seeker, other = (enter_lobby(new_visitor(PHONE, site=own_server)) for _ in range(2))
    watched = make_game(new_visitor(site=own_server), "Two players")
    button(seeker, "Play anyone").click()
    expect(seeker.get_by_text("Looking for an opponent")).to_be_visible()
    seeker.goto(f"/play/{watched}/")
    expect(seeker.get_by_role("link", name="Waiting…")).to_be_visible()
    challenge(other, seeker)
    expect(button(seeker, "Decline")).to_be_in_viewport(ratio=0.999)
    expect_no_sideways_scroll(seeker)
    expect_accessible(seeker)
    button(seeker, "Decline").click()
    button(other, "Play anyone").click()
    seeker.wait_for_url(lambda url: watched not in url)
    same_game(seeker, other)


def test_a_tap_before_the_lobby_has_connected_is_answered(ann):
    ann.add_init_script("""window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            queueMicrotask(() => document.querySelector("[data-start=invite]").click());
        }
    }""")
    ann.reload()
    expect(ann.locator("#share")).to_be_visible()


def test_an_invitations_maker_is_called_from_a_page_that_back_brought_up(page, new_visitor):
    enter_lobby(page).goto("/puzzles/")
    page.goto("/lobby/")
    address = invite(page)
    page.go_back(wait_until="commit")
    expect(page.get_by_role("link", name="Waiting…")).to_be_visible()
    game = take_the_seat(new_visitor(), address)
    assert game_id(page) == game


def test_an_invitation_holds_when_its_maker_has_left_the_site(ann, new_visitor):
    address, friend = invite(ann), new_visitor(PHONE)
    ann.goto("about:blank")
    game = take_the_seat(friend, address)
    expect(status(friend)).to_contain_text(f"{ann.name} is away")
    expect(status(friend)).to_contain_text("No time runs")
    expect(button(friend, "Abort")).to_be_enabled()

    ann.goto("/")
    expect(ann.locator(".calls")).to_contain_text("is waiting for you")
    ann.get_by_role("link", name="Go to the game").click()
    assert game_id(ann) == game
    expect(status(friend)).to_contain_text("for the first move")


def test_a_visitor_who_waits_for_nothing_opens_no_socket(ann):
    button(ann, "Play a friend").click()
    button(ann.get_by_role("dialog"), "Close").click()
    button(ann, "Cancel").click()
    expect(button(ann, "Cancel")).to_have_count(0)
    sockets = []
    ann.on("websocket", lambda socket: sockets.append(socket.url))
    for path in "/", "/puzzles/", "/history/":
        ann.goto(path, wait_until="networkidle")
    assert sockets == []


def test_a_rated_game_is_offered_only_with_a_clock(page):
    make_account(page)
    enter_lobby(page)
    choose(page, "5+3")
    page.get_by_role("checkbox").check()
    expect(page.locator(".start-card summary")).to_contain_text("Rated · 5 minutes each")
    choose(page, "No clock")
    expect(page.get_by_role("checkbox")).to_be_disabled()
    invite(page)
    expect(page.locator("#chosen-terms, .lobby-notice small")).to_have_text(["No clock"] * 2)
