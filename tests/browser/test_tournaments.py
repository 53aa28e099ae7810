"""A class's tournament."""

import csv
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.lobby_pages import enter_lobby, players_online, share_a_room, unfold
from tests.browser.offline_pages import NETWORK_ERRORS
from tests.browser.pages import (
    DESKTOP,
    PHONE,
    button,
    confirm,
    double_click,
    expect_accessible,
    expect_no_sideways_scroll,
    game_id,
    go_back,
    take_turns,
)
from tests.browser.set_up import cookie_of


def standings(page):
    return page.get_by_role("table", name="Standings")


def names_in(page):
    return standings(page).locator("tbody .name")


def host_one(page):
    page.goto("/tournaments/")
    double_click(button(page, "Host a tournament"))
    page.wait_for_url(re.compile(r"/tournaments/\w{12}/$"))
    return page.url


def join_as(page, name):
    expect(page.get_by_label("Your name")).not_to_be_empty()
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    expect(standings(page).locator("[aria-current]")).to_contain_text(name)
    page.name = name


def test_five_phones_and_a_projector_from_hosting_to_the_podium(new_visitor, own_server):
    teacher, stranger = (new_visitor(DESKTOP, site=own_server) for _ in range(2))
    address = host_one(teacher)
    code = teacher.locator(".event-code").inner_text()
    with teacher.context.expect_page() as opening:
        teacher.get_by_role("link", name="Projector view").click()
    projector = opening.value
    expect(projector.locator(".event-code")).to_have_text(code)

    phones = [new_visitor(PHONE, site=own_server) for _ in range(5)]
    phones[0].goto("/tournaments/")
    phones[0].get_by_label("code").fill(code.lower())
    button(phones[0], "Open").click()
    for phone in phones[1:]:
        phone.goto(address)
    names = ["Ada", "Ben", "Cy", "Dee", "Eli"]
    for phone, name in zip(phones, names, strict=True):
        join_as(phone, name)
    expect(names_in(projector)).to_have_text(names)
    expect(button(phones[0], "Start")).to_have_count(0)
    for page in teacher, projector, phones[0]:
        expect_accessible(page)
        expect_no_sideways_scroll(page)

    # The last to join will sit the first game out, and wanders off to the lobby.
    phones[4].goto("/lobby/")
    expect(phones[4].get_by_text("You are in a private tournament")).to_be_visible()
    teacher.get_by_text("Options").click()
    teacher.get_by_label("Name", exact=True).fill("Class 7B")
    teacher.get_by_role("radio", name="10+5").check()
    double_click(button(teacher, "Start"))
    expect(projector.get_by_role("heading", level=1)).to_have_text("Class 7B")
    first, second = game_id(phones[0]), game_id(phones[2])
    assert [game_id(phones[1]), game_id(phones[3])] == [first, second]
    take_turns(phones[0], phones[1], "e5 e1")
    take_turns(phones[2], phones[3], "a5 e9")
    expect(projector.locator(".top-boards .diagram")).to_have_count(2)
    expect(projector.get_by_role("timer")).to_contain_text(re.compile(r"Time left 2\d:\d\d"))
    assert projector.evaluate("document.documentElement.scrollHeight") <= 720

    enter_lobby(stranger)
    expect(players_online(stranger)).to_contain_text("Nobody else is here")
    expect(stranger.locator("#games")).to_be_hidden()
    button(stranger, "Play a friend").click()
    invitation = stranger.locator("#share input")
    expect(invitation).to_be_visible()
    token = {"csrfmiddlewaretoken": cookie_of(phones[4], "csrftoken")}
    answer = phones[4].request.post(invitation.input_value(), form=token)
    assert (answer.status, "private tournament" in answer.text()) == (409, True)
    stranger.goto("/tournaments/")
    expect(stranger.get_by_text("Class 7B")).to_have_count(0)

    confirm(phones[1], button(phones[1], "Resign"), "Yes, resign")
    expect(phones[0].get_by_role("link", name="Standings")).to_be_visible()
    expect(standings(projector).locator("tbody tr").first).to_have_text(re.compile("1Ada.*2$"))
    # The one who waited is called from the lobby, and one of the two is left at the standings.
    third = game_id(phones[4])
    expect(phones[0]).to_have_url(re.compile(third))
    expect(phones[1].get_by_text("Waiting for an opponent")).to_be_visible()
    button(phones[1], "Pause").click()
    expect(standings(teacher).get_by_role("row", name="Ben")).to_contain_text("paused")

    removal = button(standings(teacher).get_by_role("row", name="Dee"), "Remove")
    confirm(teacher, removal, "Remove")
    expect(phones[3].get_by_text("You have been removed")).to_be_visible()
    button(teacher, "Add 10 minutes").click()
    expect(projector.locator(".terms")).to_contain_text("40 minutes")
    confirm(teacher, button(teacher, "End now"), "End now")
    for page in projector, teacher, phones[1]:
        expect(page.get_by_role("list", name="Podium").locator(".name")).to_have_text(["Ada", "Cy"])
        expect_accessible(page)

    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download as CSV").click()
    _, *rows = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [row[1:3] for row in rows] == [["Ada", "2"], ["Cy", "2"], ["Ben", "0"], ["Eli", "0"]]
    standings(teacher).get_by_role("link", name="Ada").click()
    teacher.get_by_role("link", name="Ada v Ben").click()
    assert game_id(teacher) == first


def test_a_hosts_word_holds_from_the_lock_to_the_next_tournament(new_visitor, expected_errors):
    expected_errors.append("409")
    host, returned, late = new_visitor(), new_visitor(), new_visitor(PHONE)
    sam, other = new_visitor(PHONE), new_visitor(PHONE)
    address = host_one(host)
    for page in sam, other, late:
        page.goto(address)
    for page in sam, other:
        join_as(page, "Sam")
    button(host, "Lock").click()
    expect(late.get_by_text("takes no new players")).to_be_visible()
    expect(button(late, "Join")).to_be_hidden()

    host.get_by_text("Your private link").click()
    returned.goto(host.locator("#private-link").inner_text())
    button(returned, "Host from this browser").click()
    expect(host.get_by_text("You are the host")).to_have_count(0)
    projector = returned.context.new_page()
    projector.goto(f"{address}projector/")
    button(returned, "Start").click()
    assert game_id(sam) == game_id(other)
    take_turns(sam, other, "e5 e1")
    button(standings(returned).get_by_role("row", name="Sam (2)"), "Rename").click()
    returned.get_by_label("New name").fill("sam")
    button(returned, "Save").click()
    expect(returned.get_by_role("dialog")).to_contain_text("already has that name")
    returned.get_by_label("New name").fill("Sam B")
    button(returned, "Save").click()
    expect(other.get_by_text("The host has named you")).to_be_visible()
    expect(sam.locator(".seat.top")).to_contain_text("Sam B")

    buttons = sam.locator(".actions").bounding_box()
    confirm(returned, button(returned, "End now"), "End now")
    expect(sam.get_by_text("this game no longer counts")).to_be_in_viewport()
    assert sam.locator(".actions").bounding_box() == buttons
    confirm(sam, button(sam, "Resign"), "Yes, resign")
    expect(sam.locator(".status")).to_contain_text("Back to the standings")
    double_click(button(returned, "Run it again"))
    expect(button(projector, "Start")).to_be_visible()
    other.get_by_role("link", name="Go to the next tournament").click()
    expect(other.get_by_label("Your name")).to_have_value("Sam B")
    button(other, "Join").click()
    expect(names_in(projector)).to_have_text(["Sam B"])


def test_two_tabs_of_the_host_and_an_entrant_follow_it_through_a_restart(
    new_visitor, server, expected_errors
):
    expected_errors += NETWORK_ERRORS
    host, entrant = new_visitor(), new_visitor(PHONE)
    address = host_one(host)
    other_tab = host.context.new_page()
    for page in other_tab, entrant:
        page.goto(address)
    join_as(entrant, "Ada")
    button(host, "Start").click()
    expect(button(other_tab, "Add 10 minutes")).to_be_visible()

    server.stop()
    server.start()
    double_click(button(other_tab, "Add 10 minutes"))
    for page in host, other_tab, entrant:
        expect(page.locator(".terms")).to_contain_text("40 minutes")
    button(host, "Add 10 minutes").click()
    expect(entrant.locator(".terms")).to_contain_text("50 minutes")
    button(host, "End now").click()
    expect(host.get_by_role("dialog")).to_be_visible()
    confirm(other_tab, button(other_tab, "End now"), "End now")
    for page in host, entrant:
        expect(page.get_by_text("Finished", exact=True)).to_be_visible()
    expect(host.get_by_role("dialog")).to_have_count(0)


def test_unsaved_settings_outlast_other_actions_and_are_what_starts(new_visitor):
    host, pupil = new_visitor(), new_visitor(PHONE)
    address = host_one(host)
    other_tab, projector = host.context.new_page(), host.context.new_page()
    pupil.goto(address)
    join_as(pupil, "Ada")
    other_tab.goto(address)
    other_tab.get_by_text("Options").click()
    other_tab.get_by_label("Length in minutes").fill("20")
    button(other_tab, "Save settings").click()
    expect(host.locator(".terms")).to_contain_text("20 minutes")
    expect(host.get_by_label("Length in minutes")).to_have_value("20")
    projector.goto(f"{address}projector/")
    expect(button(projector, "Start")).to_be_visible()
    expect(projector.locator(".unsaved")).to_be_hidden()

    unfold(host.locator(".settings details"))
    host.get_by_label("Name", exact=True).fill("Class 7B")
    host.get_by_role("radio", name="10+5").check()
    expect(projector.locator(".unsaved")).to_be_visible()
    confirm(host, button(standings(host), "Remove"), "Remove")
    button(host, "Let back in").click()
    button(host, "Join").click()
    host.get_by_text("Change name").click()
    host.get_by_label("Your name").fill("Ms Lee")
    expect(host.get_by_label("Name", exact=True)).to_have_value("Class 7B")
    expect(host.get_by_role("radio", name="10+5")).to_be_visible()

    host.get_by_label("Length in minutes").clear()
    host.get_by_text("Options").click()
    button(host, "Start").click()
    expect(host.get_by_label("Length in minutes")).to_be_focused()
    host.get_by_label("Length in minutes").fill("20")
    button(host, "Start").click()
    expect(pupil.get_by_role("heading", level=1)).to_have_text("Class 7B")
    expect(pupil.locator(".terms")).to_contain_text(re.compile("10 minutes each.*20 minutes"))
    expect(button(host, "End now")).to_be_visible()
    expect(host.get_by_label("Your name")).to_have_value("Ms Lee")


def test_a_pupil_whom_another_circle_holds_is_told_and_can_switch(new_visitor):
    teacher, other, pupil = new_visitor(), new_visitor(), new_visitor(PHONE)
    for page in other, pupil:
        enter_lobby(page)
    share_a_room(other, pupil)
    address = host_one(teacher)
    button(teacher, "Start").click()
    pupil.goto(address)
    button(pupil, "Join").click()
    expect(pupil.get_by_text("Waiting for an opponent")).to_be_visible()
    button(other, "Manage").click()
    other.get_by_label("Hidden from strangers").click()
    expect(other.get_by_role("dialog")).to_contain_text("in another group")
    pupil.goto("/lobby/")
    expect(pupil.get_by_text("You get messages only from")).to_be_visible()
    button(pupil, "Switch to this room").click()
    expect(pupil.get_by_text("You get no games in your tournament")).to_be_visible()
    expect(standings(teacher)).to_contain_text("in another group")
    pupil.get_by_role("link", name="Standings").click()
    button(pupil, "Play on").click()
    expect(pupil.get_by_text("Waiting for an opponent")).to_be_visible()


def test_the_projector_can_be_read_on_an_upright_phone(new_visitor):
    page = new_visitor(PHONE)
    page.goto(f"{host_one(page)}projector/")
    expect(button(page, "Start")).to_be_in_viewport()
    assert page.get_by_alt_text("QR code").bounding_box()["width"] >= 200
    expect_no_sideways_scroll(page)


@pytest.mark.back_forward_cache
def test_one_for_later_is_set_in_local_time_and_its_cancelling_is_told(new_visitor, server):
    host, guest = new_visitor(PHONE, timezone_id="Asia/Tokyo"), new_visitor()
    address = host_one(host)
    day = (datetime.now(UTC) + timedelta(days=3)).date()
    host.get_by_text("Options").click()
    host.get_by_label("Start by itself at").fill(f"{day}T18:30")
    host.get_by_label("Name", exact=True).press("Enter")
    expect(host.get_by_text("The settings are saved.")).to_be_visible()
    expect(host.get_by_label("Start by itself at")).to_have_value(f"{day}T18:30")
    guest.goto(address)
    expect(guest.get_by_role("timer")).to_contain_text("9:30")
    button(guest, "Join").click()
    expect(button(guest, "Leave")).to_be_visible()
    go_back(guest)
    expect(button(guest, "Leave")).to_be_visible()
    confirm(host, button(host, "Call it off"), "Call it off")
    expect(guest.get_by_text("That tournament was cancelled.")).to_be_visible()
