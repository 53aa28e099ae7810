"""Friends who are not online together."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.lobby_pages import (
    challenge,
    choose,
    enter_lobby,
    expect_chat,
    expect_connected,
    overlap,
    players_online,
    row_of,
    say,
    start_between,
    take_seat,
)
from tests.browser.offline_pages import (
    NETWORK_ERRORS,
    close_tab,
    install,
    stored,
    wait_for,
)
from tests.browser.pages import (
    DESKTOP,
    PHONE,
    PHONE_SIDEWAYS,
    button,
    cell,
    double_click,
    expect_accessible,
    expect_moves,
    expect_no_sideways_scroll,
    game_id,
    keep_real_time,
    make_game,
    play,
    play_and_confirm,
    status,
)


def send_link(page, *terms):
    choose(page, *terms)
    button(page, "Play a friend").click()
    expect(page.get_by_text("It works for a week")).to_be_visible()
    link = page.get_by_role("textbox", name="Link", exact=True).input_value()
    page.keyboard.press("Escape")
    return link


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def test_turns_are_listed_counted_confirmed_and_led_through(new_visitor, ann):
    links = [send_link(ann, "O", days) for days in ("7 days", "1 day")]
    ann.goto("about:blank")
    phone = new_visitor(PHONE)
    slow, urgent = (take_seat(phone, link) for link in links)
    phone.goto("/")
    turns = region(phone, "Your turn").get_by_role("link")
    assert [turn.get_attribute("href") for turn in turns.all()] == [
        f"/play/{game}/" for game in (urgent, slow)
    ]
    expect(phone.locator(".tab-bar .turn-count")).to_contain_text("2")
    assert phone.title().startswith("(2) ")
    expect_accessible(phone)
    expect_no_sideways_scroll(phone)

    turns.first.tap()
    expect(phone.locator(".seat.bottom .clock")).to_have_text("1d")
    keep_real_time(phone)
    box = cell(phone, "a1").bounding_box()
    for _ in range(2):
        phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(status(phone)).to_contain_text("Play this move?")
    expect_accessible(phone)
    button(phone, "Cancel").tap()
    expect_moves(phone, "")
    play_and_confirm(phone, "e5")
    expect_moves(phone, "e5")
    expect(phone.locator(".menu-button")).to_contain_text("1")
    phone.get_by_role("link", name="Next game").tap()
    phone.wait_for_url(f"/play/{slow}/")
    game_id(phone)
    phone.keyboard.type("c3")
    phone.keyboard.press("Enter")
    expect_moves(phone, "c3")
    expect(phone.get_by_role("link", name="Next game")).to_be_hidden()
    expect(status(phone)).to_contain_text("you need not wait here")

    ann.goto("/lobby/")
    expect(region(ann, "Your turn").get_by_role("link")).to_have_count(2)


def test_a_move_chosen_in_one_tab_is_dropped_when_the_other_moves(new_visitor, ann):
    page = new_visitor()
    take_seat(page, send_link(ann, "O", "3 days"))
    game_id(ann)  # she was still in the lobby
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    play(page, "a1")
    play_and_confirm(other_tab, "e5")
    play_and_confirm(ann, "e1")
    expect_moves(page, "e5 e1")
    expect(button(page, "Confirm move")).to_be_hidden()


def test_an_offer_left_in_an_empty_lobby_is_taken_by_whoever_comes_next(new_visitor, own_server):
    first, second = (new_visitor(PHONE, site=own_server) for _ in range(2))
    choose(enter_lobby(first), "O")
    button(first, "Leave an offer").tap()
    expect(first.get_by_text("Your offer is open")).to_be_in_viewport()
    first.goto("/")
    enter_lobby(second)
    expect(region(second, "Open offers")).to_contain_text("3 days per move")
    expect_accessible(second)
    expect_no_sideways_scroll(second)
    double_click(button(second, "Take the seat"))
    game_id(second)
    play_and_confirm(second, "e5")
    expect_moves(second, "e5")
    first.reload()
    expect(region(first, "Your turn")).to_contain_text(second.name)
    assert own_server.sql("SELECT count(*) FROM games_game") == [(1,)]


def test_a_move_made_with_no_signal_is_delivered_by_a_later_page(
    new_visitor, server, new_games, expected_errors
):
    expected_errors += NETWORK_ERRORS
    host = enter_lobby(new_visitor())
    link = send_link(host, "O", "1 day")
    host.close()
    page = install(new_visitor, server)
    take_seat(page, link)
    wait_for(page, lambda: stored(page, "copy game"))
    server.stop()
    page.reload()
    play_and_confirm(page, "e5")
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    expect(status(page)).to_contain_text("Your move is kept. Open this site with a connection by")
    days = (tomorrow, tomorrow - timedelta(hours=1))  # the game may have begun before midnight
    expect(status(page)).to_contain_text(re.compile("|".join(f"{day:%a}" for day in days)))
    wait_for(page, lambda: stored(page, "outbox"))
    page = close_tab(page)
    page.goto("/")
    expect(region(page, "Unfinished game")).to_contain_text("Open this site with a connection by")
    page = close_tab(page)
    server.start()
    page.goto("/")
    wait_for(page, lambda: new_games() == [("e5",)])
    # Sooner than the page would ask by itself.
    expect(page.get_by_text("1 game awaits your opponent")).to_be_visible(timeout=10_000)
    expect(region(page, "Your turn")).to_have_count(0)
    expect(page.locator(".site-nav .turn-count")).to_be_hidden()


def test_opponents_become_friends_and_play_again_while_apart(meet):
    ann, bob = meet("e5 e1", clock="", devices=(DESKTOP, DESKTOP))
    button(bob, "Resign").click()
    button(bob, "Yes, resign").click()
    expect(bob.get_by_role("link", name="You trail 0–1")).to_be_visible()
    double_click(button(ann, "Add friend"))
    button(bob, "Agree to be friends").click()
    expect(ann.get_by_text("You are friends.")).to_be_visible()
    say(ann, "Same time tomorrow?")
    expect_chat(bob, "Same time tomorrow?")
    ann.get_by_role("link", name="You lead 1–0").click()
    expect(ann.get_by_role("heading", level=1)).to_have_text(bob.name)
    expect(ann.locator(".entry")).to_have_count(1)
    expect_accessible(ann)

    bob.goto("about:blank")
    ann.goto("/lobby/")
    choose(ann, "X")
    button(region(ann, "Friends"), "Challenge").click()
    expect(ann.get_by_text(f"Waiting for {bob.name}")).to_be_visible()
    ann.goto("about:blank")
    bob.goto("/")
    expect(bob.get_by_text("3 days per move · you play O · You trail 0–1")).to_be_visible()
    button(bob, "Accept").click()
    game_id(bob)
    expect(bob.locator(".game-facts")).to_contain_text("3 days per move")


@pytest.mark.parametrize("way", ["list", "link"])
def test_a_friend_is_added_and_then_comes_first_until_blocked(ann, bob, way):
    options = "Add friend, mute, block or report"
    if way == "list":
        button(row_of(bob, ann), options).click()
    else:
        button(ann, "Play a friend").click()
        button(ann, "Just add them as a friend").click()
        bob.goto(ann.get_by_role("textbox", name="Link", exact=True).input_value())
        ann.keyboard.press("Escape")
    button(bob, "Add friend").click()
    expect(bob.get_by_text("You have asked to be friends")).to_be_visible()
    expect_accessible(bob)
    button(region(ann, "Friends"), "Agree").click()
    bob.goto("/lobby/")
    expect(players_online(ann).locator(".others li").first).to_contain_text(f"{bob.name} friend")
    button(row_of(ann, bob), options).click()
    button(ann, "Block").click()
    expect(row_of(bob, ann)).not_to_contain_text("friend")


def test_a_days_challenge_waits_until_a_live_game_is_over(new_visitor, ann, bob):
    cat = enter_lobby(new_visitor())
    choose(cat, "1 day")
    challenge(cat, ann)
    card = ann.get_by_text(f"{cat.name} challenges you")
    expect(card).to_be_visible()
    start_between(ann, bob)
    play(ann, "e5")
    expect(card).to_have_count(0)
    button(ann, "Abort").click()
    expect(card).to_be_visible()


def test_neither_pace_of_challenge_stands_in_the_way_of_the_other(new_visitor, ann, bob):
    phone = enter_lobby(new_visitor(PHONE))
    choose(ann, "1 day")
    challenge(ann, phone)
    expect(region(phone, "Waiting for your answer")).to_contain_text(f"{ann.name} challenges you")
    card = phone.locator(".lobby-notice.alert")
    for path in "/puzzles/", f"/play/{make_game(phone, 'Two players')}/":
        phone.goto(path)
        expect(card).to_contain_text("1 day per move")
        for device in PHONE_SIDEWAYS, PHONE:
            phone.set_viewport_size(device["viewport"])
            for part in phone.locator(".board-frame, .menu-button, .tab-bar, .seat").all():
                if box := part.bounding_box():
                    assert not overlap(card.bounding_box(), box), (path, part)

    choose(ann, "No clock")
    challenge(ann, phone)
    expect(card).to_contain_text("No clock")
    button(phone, "Decline").click()
    button(phone, "Not now").click()
    expect(card).to_have_count(0)
    phone.goto("/puzzles/")
    expect_connected(phone)

    start_between(ann, phone)
    expect(row_of(bob, ann)).to_contain_text("playing")
    expect(button(row_of(bob, ann), "Challenge")).to_have_count(0)
    choose(bob, "3 days")
    challenge(bob, ann)
    expect(button(row_of(bob, ann), "Waiting…")).to_be_visible()
    button(ann, "Abort").click()
    expect(card).to_have_count(0)
    button(ann, "Decline").click()
    news = region(bob, "While you were away")
    expect(news).to_contain_text(f"{ann.name} declined your challenge")
    expect_accessible(bob)
    button(news, "Dismiss").click()
    expect(news).to_have_count(0)
