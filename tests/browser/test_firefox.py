"""An online game between Firefox and Chromium."""

import socket
import sys

import pytest
from playwright.sync_api import expect

if sys.platform != "linux":
    pytest.skip("Marionette is installed on Linux only", allow_module_level=True)

from tests.browser.firefox import TIMEOUT_SECONDS, running_firefox
from tests.browser.lobby_pages import choose, enter_lobby, players_online
from tests.browser.pages import PLAYABLE, button, expect_moves, game_id, play


@pytest.fixture
def firefox(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firefox")
    with running_firefox(folder) as running:
        yield running
    log = (folder / "firefox.log").read_text().splitlines()
    errors = [line for line in log if line.startswith("JavaScript error: http")]
    assert [line for line in errors if "ws://" not in line] == []


def requests_during_outage(site, count):
    """Stand in for a proxy whose site is down, and return the paths that it is asked for."""
    paths = []
    with socket.create_server(("127.0.0.1", site.port)) as proxy:
        proxy.settimeout(TIMEOUT_SECONDS)
        while len(paths) < count:
            with proxy.accept()[0] as connection:
                connection.settimeout(TIMEOUT_SECONDS)
                asked = connection.recv(65536).decode().split()[1:2]
                if asked != ["/service-worker.js?language=en"]:  # its own look for a new release
                    paths += asked
                connection.sendall(b"HTTP/1.1 502 Bad Gateway\r\nConnection: close\r\n\r\n")
    return paths


def test_a_game_outlives_an_outage_in_which_no_socket_is_tried(own_server, firefox, new_visitor):
    x = enter_lobby(new_visitor(site=own_server))
    firefox.driver.navigate(f"{own_server.url}/lobby/")
    choose(x, "X", "5+3")
    button(players_online(x), "Challenge").click()
    firefox.click("button", "Accept")
    game = game_id(x)
    play(x, "e5")
    firefox.click(f"{PLAYABLE}[data-move=e1]")
    expect_moves(x, "e5 e1")
    x.goto("about:blank")  # so that only Firefox calls

    own_server.stop(kill=True)
    assert set(requests_during_outage(own_server, 6)) == {"/up"}
    assert "Reconnecting" in firefox.find(".status").text
    own_server.start()

    x.goto(f"/play/{game}/")
    play(x, "a9")
    firefox.click(f"{PLAYABLE}[data-move=i3]")
    expect_moves(x, "e5 e1 a9 i3")
    button(x, "Resign").click()
    button(x, "Yes, resign").click()
    expect(x.locator(".board")).to_have_attribute("data-result", "o")
    firefox.find(".board[data-result=o]")
    assert "You win" in firefox.find(".status").text
