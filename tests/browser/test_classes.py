"""A class over a term, on tablets that its pupils share."""

import csv
import re
from collections import Counter, defaultdict

import pytest
from playwright.sync_api import expect

from tests.browser.class_pages import codes_on, make_class, scan_card, sign_out
from tests.browser.lobby_pages import expect_connected, players_online
from tests.browser.offline_pages import NETWORK_ERRORS, wait_for
from tests.browser.pages import (
    DESKTOP,
    PHONE,
    TABLET,
    button,
    confirm,
    double_click,
    expect_accessible_on_phone_and_desktop,
    expect_moves,
    game_id,
    play,
    start_game,
    take_turns,
)
from tests.browser.set_up import make_account, send_form

REGISTER = "1\tAbel, Ada\n2\tBerg, Ben\n3\tCole, Cy\n4\tDunn, Dee\n5\tEast, Eli\n"
NAMES = ["Ada", "Ben", "Cy", "Dee", "Eli"]

ALL_THAT_IS_STORED = """async () => {
    const done = (asked) => new Promise((give) => (asked.onsuccess = () => give(asked.result)));
    const items = (await done(indexedDB.open("cave"))).transaction("items").objectStore("items");
    const kept = await Promise.all([done(items.getAllKeys()), done(items.getAll())]);
    return JSON.stringify([{ ...localStorage }, { ...sessionStorage }, kept, document.cookie]);
}"""


def hold_tournament(teacher, address, tablets, site):
    """One game each. Whoever's name comes first wins."""
    teacher.goto(address)
    double_click(button(teacher, "Start a tournament"))
    teacher.wait_for_url("**/tournaments/*/")
    games = defaultdict(list)
    for tablet in tablets:
        expect(tablet.get_by_text("5B has a tournament")).to_be_visible()
        button(tablet, "Join").click()
    for tablet in tablets:
        games[game_id(tablet)].append(tablet)
        send_form(tablet, teacher.url, teacher.url, {"do": "pause"})
    for game, two in games.items():
        ((x_name,),) = site.sql(
            "SELECT name FROM games_player p JOIN games_game g ON p.id = x_id WHERE g.id = ?",
            game,
        )
        take_turns(*sorted(two, key=lambda tablet: tablet.name != x_name), "e5 e1")
        loser = max(two, key=lambda tablet: tablet.name)
        confirm(loser, button(loser, "Resign"), "Yes, resign")
        for tablet in two:
            tablet.wait_for_url("**/tournaments/*/")
    confirm(teacher, button(teacher, "End now"), "End now")
    expect(teacher.get_by_role("list", name="Podium").locator(".name")).to_have_count(2)


def recount(site):
    """From the games alone."""
    points = Counter()
    seats = "JOIN games_player x ON x.id = x_id JOIN games_player o ON o.id = o_id"
    for x, o, result in site.sql(
        f"SELECT x.name, o.name, result FROM games_game {seats} WHERE event != ''"
    ):
        points.update({x: 2 * (result == "x"), o: 2 * (result == "o")})
    return dict(points)


def test_two_weeks_of_five_pupils_who_swap_tablets(new_visitor, own_server):
    teacher = new_visitor(DESKTOP, site=own_server)
    tablets = [new_visitor(device, site=own_server) for device in (TABLET, TABLET, TABLET, PHONE)]
    make_account(teacher)
    teacher.goto("/teachers/")
    teacher.get_by_role("link", name="Your classes").click()
    teacher.get_by_label("The class’s name").fill("5B")
    double_click(button(teacher, "Make a class"))
    teacher.get_by_label("First names").fill(REGISTER)
    address = teacher.url.removesuffix("pupils/")
    button(teacher, "Check the names").click()
    expect(teacher.get_by_label("First names").first).to_have_value("\n".join(NAMES) + "\n")
    double_click(button(teacher, "Make these cards").first)
    codes = codes_on(teacher)
    assert list(codes) == NAMES
    teacher.goto(address)
    teacher.get_by_label("This week’s task").select_option(label="Send your opponent")
    button(teacher, "Set the task").click()
    expect(teacher.get_by_text("The task is set.")).to_be_visible()

    # In the first week Eli waits for a tablet. The call finds the others wherever they are.
    for tablet, name in zip(tablets, NAMES, strict=False):
        scan_card(tablet, name, codes)
    tablets[0].get_by_role("link", name="Start the task").click()
    with tablets[0].expect_response("**/answers/"):
        play(tablets[0], "e3 g5")
    start_game(tablets[1], "Play the computer")
    tablets[2].get_by_role("link", name="Play a classmate").click()
    expect_connected(tablets[2])
    expect(players_online(tablets[2]).locator(".others .name")).to_have_text(["Ada", "Ben", "Dee"])
    hold_tournament(teacher, address, tablets, own_server)
    for tablet in tablets[:3]:  # and Dee forgets
        sign_out(tablet)
    own_server.sql(
        "UPDATE lobby_tournament SET starts_at = datetime(starts_at, '-7 days'), "
        "ends_at = datetime(ends_at, '-7 days')"
    )

    # In the second, Ada is away, Ben has lost his card, and nobody has last week's tablet.
    teacher.goto(f"{address}pupils/")
    expect(teacher.get_by_role("row", name="Ada")).to_contain_text("Done")
    expect(teacher.get_by_role("row", name="Ben")).to_contain_text("Not yet")
    teacher.get_by_role("link", name="Ben").click()
    teacher.get_by_text("The card is lost").click()
    double_click(button(teacher, "Replace the card"))
    new = codes_on(teacher)
    assert new["Ben"] != codes["Ben"]
    for tablet, name in zip(tablets, ["Cy", "Dee", "Ben", "Eli"], strict=True):
        scan_card(tablet, name, codes | new)
        expect(tablet.get_by_role("link", name="Start the task")).to_be_visible()
    hold_tournament(teacher, address, tablets, own_server)

    counted = recount(own_server)
    assert (sorted(counted), sum(counted.values())) == (NAMES, 8)
    for page in tablets[3], teacher:
        page.goto(address)
        rows = page.get_by_role("table", name="The term’s table").locator("tbody tr").all()
        shown = {
            row.locator("th").inner_text(): int(row.locator(".points").inner_text()) for row in rows
        }
        assert shown == counted
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download as CSV").click()
    _, *rows = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
    assert {row[1]: int(row[2]) for row in rows} == counted
    expect_accessible_on_phone_and_desktop(tablets[3])
    for page in "", "pupils/", "cards/", "settings/":
        teacher.goto(address + page)
        expect_accessible_on_phone_and_desktop(teacher)


@pytest.mark.back_forward_cache
def test_signing_out_leaves_nothing_for_the_next_child(new_visitor, expected_errors):
    expected_errors.append("status of 404")
    _address, codes = make_class(new_visitor(), "Zebedee", "Yolanda")
    tablet = new_visitor(TABLET)
    guests_game = start_game(tablet, "Play the computer")
    scan_card(tablet, "Zebedee", codes)
    own_game = start_game(tablet, "Play the computer")
    play(tablet, "e5")
    tablet.goto("/learn/")
    play(tablet, "e3")
    wait_for(tablet, lambda: own_game in tablet.evaluate(ALL_THAT_IS_STORED))
    sign_out(tablet)
    wait_for(tablet, lambda: "pupil-" not in tablet.evaluate(ALL_THAT_IS_STORED))
    stored = tablet.evaluate(ALL_THAT_IS_STORED)
    assert [one for one in ("Zebedee", codes["Zebedee"], own_game, "pupil-") if one in stored] == []
    assert guests_game in stored

    for _page in "class", "learn", "game", "class", "card":
        with tablet.expect_event("framenavigated"):
            tablet.evaluate("history.back()")
        expect(tablet.locator("html:not([hidden]) main")).to_be_visible()
        expect(tablet.get_by_text("Zebedee")).to_have_count(0)
    expect(tablet.get_by_label("The code on your card")).to_have_value("")
    assert tablet.url.endswith("/card/")

    scan_card(tablet, "Yolanda", codes)
    for path in "/", "/history/":
        tablet.goto(path)
        expect(tablet.locator('main a[href^="/play/"]:visible')).to_have_count(0)
    sign_out(tablet)
    tablet.goto("/history/")
    expect(tablet.locator(".entry .open")).to_have_attribute("href", f"/play/{guests_game}/")


def test_moves_that_were_never_sent_wait_for_their_own_pupil(new_visitor, server, expected_errors):
    expected_errors += NETWORK_ERRORS
    _address, codes = make_class(new_visitor(), "Zebedee", "Yolanda")
    tablet = new_visitor(TABLET)
    tablet.route("**/answers/", lambda route: route.abort())
    tablet.goto("/lobby/")
    for name in None, "Zebedee":
        if name:
            scan_card(tablet, name, codes)
        tablet.goto("/learn/?lesson=sending")
        with tablet.expect_request("**/answers/"):
            play(tablet, "e3 g5")
    scan_card(tablet, "Yolanda", codes)
    tablet.unroute("**/answers/")

    def passed():
        pupils = "JOIN games_player p ON p.id = player_id WHERE name IN ('Zebedee', 'Yolanda')"
        return [name for (name,) in server.sql(f"SELECT name FROM games_passedlesson {pupils}")]

    start_game(tablet, "Two players")
    play(tablet, "e5")
    expect_moves(tablet, "e5")
    assert passed() == []
    with tablet.expect_response("**/answers/") as sent:
        scan_card(tablet, "Zebedee", codes)
    assert (sent.value.ok, passed()) == (True, ["Zebedee"])
    with tablet.expect_response("**/answers/") as guests:
        sign_out(tablet)
    assert re.match("guest-", guests.value.request.headers["kept-for"])
    assert passed() == ["Zebedee"]


def test_a_pupil_whose_card_is_stopped_is_told_so(new_visitor):
    teacher, tablet = new_visitor(), new_visitor(TABLET)
    address, codes = make_class(teacher, "Xavier")
    scan_card(tablet, "Xavier", codes)
    tablet.goto("/learn/")
    expect_connected(tablet)
    send_form(teacher, address, f"{address}settings/", {"do": "sign-out"})
    expect(tablet.get_by_text("Your card was signed out.")).to_be_visible()
    scan_card(tablet, "Xavier", codes)
    tablet.goto("/offline/")
    expect(tablet.get_by_text("A pupil’s card is still signed in")).to_be_visible()
