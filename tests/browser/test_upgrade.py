"""Today's pages, in a browser that holds what an earlier release kept there."""

import json
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.browser.lobby_pages import expect_chat, expect_connected, message_box, unfold
from tests.browser.offline_pages import NETWORK_ERRORS, SAVED, wait_for_worker
from tests.browser.pages import button, expect_moves
from tests.services import wait_until
from tests.upgrade.comparing import differences
from tests.upgrade.releases import RELEASE_1, RELEASE_2
from tests.upgrade.site import upgraded_site

FILL_STORAGE = """async (stored) => {
    for (const area of ["localStorage", "sessionStorage"]) {
        for (const [key, value] of Object.entries(stored[area])) window[area].setItem(key, value);
    }
    if (!stored.indexedDB) return;
    const opening = indexedDB.open(stored.indexedDB.name, stored.indexedDB.version);
    opening.onupgradeneeded = () => {
        for (const [name, items] of Object.entries(stored.indexedDB.stores)) {
            const store = opening.result.createObjectStore(name);
            for (const [key, value] of Object.entries(items)) store.put(value, key);
        }
    };
    await new Promise((resolve) => { opening.onsuccess = resolve; });
    opening.result.close();
}"""


@pytest.fixture
def site(release, tmp_path):
    with upgraded_site(release, tmp_path) as running:
        yield running


@pytest.fixture
def storage(site):
    return json.loads(site.recorded("browser-storage.json"))


@pytest.mark.parametrize("release", [RELEASE_1], ids=str)
def test_offline_games_an_unsent_move_and_the_choices_are_kept(new_visitor, site, storage):
    page, games = come_back(new_visitor(site=site), site, storage), RELEASE_1.landmarks["games"]

    arrived = {
        "e5 e1 a9": [{"assisted": True, "result": "x", "reason": "resignation"}],
        "b2 b7 g5": [{"assisted": False, "finished_at": None}],
    }
    expect_to_arrive(site, {"games": arrived})

    page.goto(f"/play/{games['live']}/")
    expect_moves(page, "e5 e1 a5 e9 i1 a9 i5")
    expect_settings(page, {"Sounds": False, "Tap twice to confirm": True})
    expect_lobby_as_it_was_left(page, side="X")


@pytest.mark.parametrize("release", [RELEASE_1], ids=str)
def test_a_game_whose_upload_was_never_answered_is_said_to_be_saved_once(
    new_visitor, site, storage
):
    sent = {"key": RELEASE_1.landmarks["upload_key"], "variant": "standard", "moves": ["c3", "c5"]}
    waiting = [{**sent, "assisted": False, "resigned": False}]
    storage["localStorage"]["offline-games"] = json.dumps(waiting)
    storage["sessionStorage"] = {}  # or its unsent move would bring the same news
    come_back(new_visitor(site=site), site, storage)
    expect_to_arrive(site, {"games": {"c3 c5": [{"id": RELEASE_1.landmarks["games"]["uploaded"]}]}})


@pytest.mark.parametrize("release", [RELEASE_2], ids=str)
def test_a_full_outbox_arrives_and_the_choices_and_copies_are_kept(
    new_visitor, site, storage, expected_errors
):
    page = come_back(new_visitor(site=site, service_workers="allow"), site, storage)
    games, puzzles = RELEASE_2.landmarks["games"], RELEASE_2.landmarks["puzzles"]

    two_players = "c4 d3 c5 e3 c6 f1 a3 d2 b3 d1 a1 a4 a2 b4 b1 e1 b2"
    arrived = {
        "i9 i8 h9 i7 g9 i1 a1 a6": [{"id": games["solo_on_the_server"], "replied_on_device": True}],
        "c7 g1 a8 h1 a6 f1 a5": [{"id": games["offline_match_me"], "matched": True, "result": "x"}],
        "a1 a8": [{"id": games["offline_helped"], "assisted": True}],
        two_players: [{"id": games["offline_two_players"], "result": "x", "reason": "line"}],
        "e5 e1 a5 e9 i5": [{"id": games["days_finished"]}, {"id": games["days"], "result": ""}],
        "c3 c5 e3": [{"id": games["days_resigned_offline"], "result": "o"}],
        # These three are in the first release's shapes.
        "e5 e1 a9": [{"assisted": True, "result": "x", "reason": "resignation"}],
        "b2 b7 g5": [{"assisted": False, "finished_at": None}],
        "g7 g5": [{"id": games["same_device"]}],
    }
    tries = [
        {"puzzle": puzzles["solved"], "line": "b2 b3 d3", "score": 1},
        {"puzzle": puzzles["failed"], "hinted": True, "revealed": True, "score": 0},
    ]
    expect_to_arrive(site, {"games": arrived, "lessons": [{"lesson": "sending"}], "puzzles": tries})

    page.goto(f"/play/{games['days']}/")
    expect_settings(page, {"Sounds": False, "Tap twice": True, "Show cell numbers": True})
    expect_lobby_as_it_was_left(page, side="O")
    expect(message_box(page)).to_have_value("Half a thought")
    page.goto("/analysis/")
    expect(page.locator(".moves button")).to_have_text(["a1", "a2"])
    page.goto("/learn/")
    page.wait_for_url("/learn/?lesson=sacrifice")

    # Today's pages have not shown this game, so only the release's copy can open it.
    wait_for_worker(page)
    expected_errors += NETWORK_ERRORS
    site.stop()
    page.goto(f"/play/{games['offline_two_players']}/")
    expect_moves(page, two_players)


def come_back(page, site, storage):
    """Give a tab Quiet Otter's cookies and storage, and open the home page."""
    session = site.release.landmarks["sessions"]["Quiet Otter"]
    cookies = storage.get("cookies", {"sessionid": session})
    page.context.add_cookies(
        [{"name": name, "value": value, "url": site.url} for name, value in cookies.items()]
    )
    page.goto("/robots.txt")  # it has the site's origin, and runs no script
    page.evaluate(FILL_STORAGE, storage)
    page.goto("/")
    expect(page.get_by_text(SAVED)).to_be_visible()
    return page


def expect_to_arrive(site, expected):
    """Wait for Quiet Otter's download to hold this, where its games are grouped by their moves."""

    def missing():
        download, by_moves = site.player("Quiet Otter").download(), {}
        for game in download["games"]:
            by_moves.setdefault(game["moves"], []).append(game)
        return differences(expected, download | {"games": by_moves})

    with suppress(TimeoutError):
        wait_until(lambda: not missing())
    assert missing() == []


def expect_settings(page, switches):
    button(page, "Settings").click()
    for label, is_on in switches.items():
        expect(page.get_by_label(label)).to_be_checked(checked=is_on)


def expect_lobby_as_it_was_left(page, side):
    page.goto("/lobby/")
    expect_connected(page)
    unfold(page.locator(".start-card details"))
    for term in "10+5", side, "Most boards wins":
        expect(page.get_by_role("radio", name=term, exact=True)).to_be_checked()
    expect(page.locator("#terms [name=rated]")).to_be_checked()
    expect_chat(page, "Another game?")  # the second of two rooms
    expect(page.locator(".chat-tabs .unread")).to_have_text(["1"])  # of the first's lines
