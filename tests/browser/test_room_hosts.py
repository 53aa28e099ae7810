"""What a room's host can do."""

import pytest
from playwright.sync_api import expect

from tests.browser.lobby_pages import (
    create_room,
    enter_lobby,
    expect_chat,
    expect_connected,
    join_room,
    message_box,
    row_of,
    say,
    share_a_room,
)
from tests.browser.offline_pages import NETWORK_ERRORS
from tests.browser.pages import PHONE, button, confirm, double_click, expect_accessible


def manage(page):
    button(page, "Manage").click()
    return page.get_by_role("dialog", name="Manage the room")


def test_a_host_hides_a_room_quietens_it_and_deals_with_its_members(new_visitor, ann, bob):
    host = enter_lobby(new_visitor(PHONE))
    code = create_room(host)
    expect(host.locator(".room-code")).to_be_in_viewport()
    join_room(ann, code)
    say(ann, "hello")
    expect(button(ann, "Manage")).to_be_hidden()
    expect(row_of(bob, ann)).to_be_visible()

    dialog = manage(host)
    for setting in "Hidden from strangers", "No new members", "Set phrases":
        dialog.get_by_label(setting).click()
        expect(dialog.get_by_label(setting)).to_be_checked()
    expect(row_of(bob, ann)).to_have_count(0)
    expect(row_of(ann, bob)).to_have_count(0)
    join_room(bob, code)
    expect(bob.get_by_text("That room takes no new members")).to_be_visible()
    expect(message_box(ann)).to_be_hidden()
    button(ann, "Good luck!").click()
    expect_chat(host, "hello", "Good luck!")

    button(dialog, "Rename").click()
    host.get_by_label("Name in this room").fill("Annie")
    button(host.locator("#alias"), "Save").click()
    expect(ann.locator(".chat-log .name").first).to_have_text("Annie")
    expect_accessible(host)
    button(dialog, "Remove").click()
    button(host.get_by_role("dialog", name="Remove Annie"), "Remove").click()
    expect(ann.get_by_text(f"You are no longer in room {code}.")).to_be_visible()
    expect_chat(host)
    expect(row_of(bob, ann)).to_be_visible()
    expect(button(dialog, "Let back in")).to_be_visible()


def test_two_tabs_of_a_host_agree_through_a_restart_and_a_hand_over(
    new_visitor, server, expected_errors
):
    expected_errors += NETWORK_ERRORS
    host = enter_lobby(new_visitor(PHONE))
    member = enter_lobby(new_visitor(), "Ada")
    join_room(member, create_room(host))
    other_tab = host.context.new_page()
    other_tab.goto(host.url)
    first, second = manage(host), manage(other_tab)
    first.get_by_label("No new members").click()
    expect(second.get_by_label("No new members")).to_be_checked()
    expect(host.get_by_text("You are the host · No new members")).to_be_visible()

    server.stop()
    expect(host.locator("[data-lobby-link=open]")).to_have_count(0)
    first.get_by_label("No new members").click()
    expect(first.locator(".error")).not_to_be_empty()
    expect(first.get_by_label("No new members")).to_be_checked()
    server.start()
    for page in host, other_tab, member:
        expect_connected(page)
    second.get_by_label("No new members").click()
    expect(first.get_by_label("No new members")).not_to_be_checked()

    button(first, "Remove").click()
    double_click(button(second, "Make host"))
    double_click(button(other_tab.get_by_role("dialog", name="Make Ada the host"), "Make host"))
    expect(button(member, "Manage")).to_be_visible()
    expect(button(host, "Manage")).to_be_hidden()
    for page in host, other_tab:
        expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("action", ["Remove", "Leave"])
def test_a_question_goes_when_the_member_that_it_names_has_left(ann, bob, action):
    code = share_a_room(ann, bob)
    expect(ann.get_by_text("2 people")).to_be_visible()
    button(manage(ann) if action == "Remove" else ann, action).click()
    question = ann.get_by_role("dialog", name=bob.name)
    expect(question).to_be_visible()
    confirm(bob, button(bob, "Leave"), "Leave")
    expect(question).to_have_count(0)
    expect(ann.locator(".room-code")).to_have_text(code)
