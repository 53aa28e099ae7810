"""The five sections, and the pages of "You"."""

import re

import pytest
from django.urls import URLResolver, get_resolver
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from cave.sections import SECTIONS
from games.models import Player
from tests.accounts.factories import account
from tests.factories import client_of, guest

pytestmark = pytest.mark.django_db

FIVE = ["Play", "Lobby", "Puzzles", "Learn", "You"]
YOUR_PAGES = {
    "/profile/": "Profile",
    "/history/": "History",
    "/insights/": "Insights",
    "/practice/": "Practice",
    "/accounts/": "Settings",
}


def links_in(page, navigation):
    """The names of its links, and of those that are marked as current."""
    (inside,) = re.findall(rf'<nav class="{navigation}".*?</nav>', page.text, re.DOTALL)
    links = {re.sub("<.*?>", "", link): link for link in re.findall("<a .*?</a>", inside)}
    return list(links), [name for name, link in links.items() if "aria-current" in link]


@pytest.mark.parametrize(
    ("current", "paths"),
    [
        (["Play"], "/ /games/ /de/nowhere/ /offline/home/"),
        (["Lobby"], "/tournaments/ /leaderboards/ /room/ABC-DEF/ /conduct/"),
        (["Puzzles"], "/puzzles/ /puzzles/themes/ /offline/puzzles/"),
        (["Learn"], "/learn/ /analysis/ /offline/learn/"),
        (["You"], "/practice/ /import/ /accounts/login/ /language/ /privacy/"),
        ([], "/offline/"),
    ],
)
def test_the_header_and_the_tabs_have_the_same_five_and_mark_the_pages_own(client, current, paths):
    for path in paths.split():
        page = client.get(path)
        assert links_in(page, "site-nav") == links_in(page, "tab-bar") == (FIVE, current), path


def test_a_section_names_only_folders_that_exist():
    def routes(resolver, prefix=""):
        for entry in resolver.url_patterns:
            route = prefix + str(entry.pattern)
            yield from routes(entry, route) if isinstance(entry, URLResolver) else [route]

    folders = {route.partition("/")[0] for route in routes(get_resolver())}
    assert {folder for section in SECTIONS for folder in section.folders} <= folders


@pytest.mark.parametrize(("path", "name"), YOUR_PAGES.items())
def test_your_pages_serve_a_stranger_a_guest_and_an_account(client, path, name):
    stranger = client.get(path)
    assert not Player.objects.exists()
    assertContains(stranger, "Play a game")
    as_guest, as_account = (client_of(player).get(path) for player in (guest(), account()))
    for page in stranger, as_guest, as_account:
        assert links_in(page, "section-pages") == (list(YOUR_PAGES.values()), [name])
        assertContains(page, ">Sign out<" if page is as_account else ">Sign in<", count=1)
    assertNotContains(as_account, ">Sign in<")


@pytest.mark.parametrize(
    ("front", "addresses"),
    [
        ("/lobby/", "/tournaments/ /leaderboards/"),
        ("/learn/", "/games/ultimate-tic-tac-toe/#how-to-play"),
        ("/history/", "/import/"),
    ],
)
def test_a_section_leads_to_the_pages_inside_it(front, addresses):
    main = client_of(guest()).get(front).text.partition("<main")[2].partition("</main>")[0]
    for address in addresses.split():
        assert f'href="{address}"' in main


def test_the_old_address_of_conduct_leads_to_it(client):
    assertRedirects(client.get("/house-rules/"), "/conduct/", status_code=301)
