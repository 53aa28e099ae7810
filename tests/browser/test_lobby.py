import re

import pytest
from playwright.sync_api import expect

from tests.browser.lobby_pages import (
    board_box,
    challenge,
    choose,
    create_room,
    enter_lobby,
    expect_connected,
    overlap,
    players_online,
    row_of,
    same_game,
    start_between,
)
from tests.browser.offline_pages import NETWORK_ERRORS
from tests.browser.pages import (
    DESKTOP,
    PHONE,
    PHONE_SIDEWAYS,
    button,
    expect_accessible,
    expect_moves,
    expect_no_sideways_scroll,
    game_id,
    go_back,
    play,
    start_game,
    touch_screen,
)


def test_a_challenge_takes_both_tabs_to_the_game_and_others_can_watch(ann, bob, new_visitor):
    other_tab = ann.context.new_page()
    other_tab.goto("/lobby/")
    expect_connected(other_tab)
    expect(row_of(bob, ann)).to_have_count(1)

    choose(ann, "X", "10+5", "Most boards wins")
    challenge(ann, bob)
    expect(
        bob.get_by_text("Most boards wins · 10 minutes each, plus 5 seconds a move · you play O")
    ).to_be_visible()
    expect(bob).to_have_title(re.compile(f"^{ann.name} challenges you"))
    expect(bob.get_by_role("button", name="accept")).to_have_count(1)
    expect(bob.locator(".button.primary:visible")).to_have_text(["Accept"])
    expect_accessible(bob)
    button(bob, "Accept").click()
    started = same_game(ann, other_tab, bob)
    other_tab.close()
    play(ann, "e5")
    play(bob, "e1")

    watcher = enter_lobby(new_visitor())
    expect(row_of(watcher, ann)).to_contain_text("playing")
    games = watcher.get_by_role("region", name="Games in progress")
    games.get_by_role("listitem").filter(has_text=ann.name).get_by_role("link").click()
    assert game_id(watcher) == started
    expect_moves(watcher, "e5 e1")


def test_declining_and_cancelling_tell_the_other_player(ann, bob):
    challenge(ann, bob)
    button(bob, "Decline").click()
    expect(ann.get_by_text(f"{bob.name} declined your challenge.")).to_be_visible()
    challenge(ann, bob)
    expect(button(bob, "Accept")).to_be_visible()
    button(ann, "Cancel").click()
    expect(bob.get_by_text(f"{ann.name} withdrew the challenge.")).to_be_visible()
    expect(button(bob, "Accept")).to_have_count(0)
    expect(bob).to_have_title(re.compile("^Lobby"))


def test_quick_match_finds_a_player_who_waits_at_the_computer(ann, bob):
    choose(ann, "3+2", "X")
    ann.reload()
    expect_connected(ann)
    button(ann, "Play anyone").click()
    for part in ".start-card summary", ".lobby-notice":
        expect(ann.locator(part)).to_contain_text(
            "3 minutes each, plus 2 seconds a move · you play X"
        )
    start_game(ann, "Play the computer")
    expect(ann.get_by_text("Looking for an opponent")).to_be_visible()

    choose(bob, "3+2")
    button(bob, "Play anyone").click()
    ann.wait_for_url(f"**/play/{game_id(bob)}/")
    play(ann, "e5")
    expect_moves(bob, "e5")


def test_an_invitation_is_taken_while_its_owner_is_away(new_visitor, expected_errors):
    expected_errors += NETWORK_ERRORS
    owner = enter_lobby(new_visitor(PHONE, permissions=["clipboard-read", "clipboard-write"]))
    expect(owner.locator(".button.primary:visible")).to_have_text(["Play a friend"])
    expect(owner.get_by_role("radio")).to_have_count(0)
    button(owner, "Play a friend").click()
    button(owner, "Copy link").click()
    expect(owner.get_by_text("Copied.")).to_be_visible()
    link = owner.evaluate("navigator.clipboard.readText()")
    assert owner.get_by_role("img", name="QR code").evaluate("img => img.decode().then(() => true)")
    expect_accessible(owner)
    owner.context.set_offline(True)
    expect(owner.get_by_text("Reconnecting")).to_be_visible()

    friend = new_visitor()
    friend.goto(link)
    expect_accessible(friend)
    button(friend, "Accept and play").click()
    started = game_id(friend)
    owner.context.set_offline(False)
    assert game_id(owner) == started


@pytest.mark.back_forward_cache
def test_the_lobby_offers_a_live_game_and_does_not_trap_the_back_button(ann, bob):
    started = start_between(ann, bob)
    go_back(ann)
    bob.goto("/lobby/")
    for page in ann, bob:
        expect(row_of(page, bob if page is ann else ann)).to_contain_text("playing")
        page.get_by_role("link", name="Return to your game").click()
        assert game_id(page) == started


@pytest.mark.parametrize("device", [DESKTOP, PHONE, PHONE_SIDEWAYS], ids=["wide", "tall", "low"])
def test_a_challenge_reaches_a_computer_game_and_leaves_the_board_alone(new_visitor, device):
    challenger = enter_lobby(new_visitor(), "W" * 20)
    player = enter_lobby(new_visitor(device))
    start_game(player, "Play the computer")
    before = board_box(player)
    choose(challenger, "No clock", "Most boards wins")
    challenge(challenger, player)
    expect(button(player, "Accept")).to_be_in_viewport(ratio=1)
    assert board_box(player) == before
    assert not overlap(player.locator(".lobby-notice").bounding_box(), before)
    expect_accessible(player)
    button(player, "Accept").click()
    player.wait_for_url(f"**/play/{game_id(challenger)}/")


def test_turning_challenges_off_takes_the_button_away(ann, bob):
    expect(button(row_of(bob, ann), "Challenge")).to_be_visible()
    button(ann, "Who can reach you").click()
    ann.get_by_role("radio", name="Nobody").check()
    expect_accessible(ann)
    expect(row_of(bob, ann)).to_contain_text("not taking challenges")
    expect(button(row_of(bob, ann), "Challenge")).to_have_count(0)


def test_a_new_name_shows_at_once_and_a_refused_one_stays_in_its_box(ann):
    name, new_name = ann.get_by_role("textbox", name="Name", exact=True), f"New {ann.name}"
    button(ann, "Change name").click()
    name.fill(new_name)
    button(ann, "Save").click()
    expect(ann.get_by_role("dialog")).to_have_count(0)
    expect(ann.locator(".me")).to_contain_text(new_name)
    button(ann, "Change name").click()
    name.fill("x")
    name.press("Enter")
    expect(ann.get_by_text("A name must be 2 to 20 characters long.")).to_be_visible()
    expect(name).to_have_value("x")


def test_an_empty_lobby_then_a_crowd_then_a_restart(new_visitor, own_server, expected_errors):
    expected_errors += NETWORK_ERRORS
    page = enter_lobby(new_visitor(touch_screen(320, 568), own_server), "W" * 20)
    expect(page.get_by_text("Nobody else is here")).to_be_visible()
    expect(button(players_online(page), "Play the computer")).to_be_visible()
    expect_accessible(page)

    crowd = [enter_lobby(new_visitor(site=own_server), "M" * 19 + str(n)) for n in range(6)]
    challenge(crowd[0], page)
    challenge(page, crowd[1])
    create_room(page)
    expect(button(page, "Accept")).to_be_attached()
    expect_no_sideways_scroll(page)
    page.get_by_role("searchbox").fill("m5")
    expect(page.locator(".others .name")).to_have_text([crowd[5].name])
    expect_accessible(page)

    own_server.stop(kill=True)
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    for gone in crowd[1:]:
        gone.context.close()
    own_server.start()
    expect(page.get_by_text("Nobody online has that name")).to_be_visible(timeout=60_000)
    page.get_by_role("searchbox").fill("")
    expect(page.locator(".others .name")).to_have_text([crowd[0].name])
