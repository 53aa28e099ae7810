import os
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.lobby_pages import enter_lobby, put_in_a_game
from tests.browser.pages import DESKTOP, PHONE, Link
from tests.prepare import LAUNCH_ARGUMENTS, chromium_on_path
from tests.server import Server

PATIENCE_MS = 20_000
expect.set_options(timeout=PATIENCE_MS)

QUICK_SITE = {
    "CAVE_SQLITE_SYNC": "false",
    # A test opens page after page while the searches for those that it left are still queued.
    "CAVE_LIMIT_QUEUED_SEARCHES_A_PLAYER": "100",
    "DJANGO_SETTINGS_MODULE": "tests.accounts.quick_hash_settings",
}
QUICK_CLOCK = Path(__file__).with_name("quick-clock.js")
REPORT_POLICY_VIOLATIONS = """addEventListener("securitypolicyviolation",
    (event) => console.error(`CSP: ${event.violatedDirective} ${event.blockedURI}`))"""


def pytest_configure(config):
    config.addinivalue_line("markers", "real_time: the page's guards and pauses are not skipped")
    config.addinivalue_line("markers", "shows_notifications: needs the full Chromium")


def pytest_itemcollected(item):
    if item.get_closest_marker("journey"):
        item.add_marker(pytest.mark.xdist_group("journeys"))  # so that they share one site


def pytest_terminal_summary(terminalreporter):
    if any("No Chromium" in str(r.longrepr) for r in terminalreporter.stats.get("skipped", [])):
        terminalreporter.section("THE BROWSER TESTS DID NOT RUN", sep="!", red=True, bold=True)
        terminalreporter.line("No Chromium was found. Install it, then run the tests again.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Pages close before any fixture stops its site, or they would report the lost link."""
    try:
        return (yield)
    finally:
        if browser := item.funcargs.get("browser"):
            for context in browser.contexts:
                context.close()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), **QUICK_SITE) as running:
        yield running


@pytest.fixture
def server(shared_server):
    """One site for all of a worker's tests. They run one at a time, so any of them may stop it."""
    if shared_server.process.poll() is not None:
        shared_server.start()
    return shared_server


@pytest.fixture
def own_server(tmp_path):
    """For a test that needs the lobby to itself."""
    with Server(tmp_path, **QUICK_SITE) as running:
        yield running


@pytest.fixture
def new_rows(server):
    """Read the rows that this test has added to a table."""
    tables = [name for (name,) in server.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
    last_rows = ", ".join(f"(SELECT coalesce(max(rowid), 0) FROM {name})" for name in tables)
    earlier = dict(zip(tables, *server.sql(f"SELECT {last_rows}"), strict=True))

    def read(table, columns, order="rowid"):
        query = f"SELECT {columns} FROM {table} WHERE rowid > ? ORDER BY {order}"
        return server.sql(query, earlier[table])

    return read


@pytest.fixture
def new_games(new_rows):
    return lambda columns="moves": new_rows("games_game", columns, order="created_at")


@pytest.fixture(scope="package")
def launch():
    """Start a kind of Chromium, the first time that it is asked for."""
    # Playwright's loop would break later asyncio tests if it outlived this package.
    with sync_playwright() as playwright, ExitStack() as running:

        @cache
        def launched(*, full):
            path = chromium_on_path(full=full) or playwright.chromium.executable_path
            if not Path(path).exists():
                (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium was found")
            chromium = playwright.chromium.launch(
                executable_path=path,
                args=LAUNCH_ARGUMENTS,
                ignore_default_args=["--disable-back-forward-cache"],
            )
            return running.enter_context(closing(chromium))

        yield launched


@pytest.fixture
def browser(launch, request):
    beyond_the_shell = "back_forward_cache", "shows_notifications"
    return launch(full=any(map(request.node.get_closest_marker, beyond_the_shell)))


@pytest.fixture
def expected_errors():
    """Add to this list the text of console errors that the test brings about on purpose."""
    return []


@pytest.fixture
def new_visitor(browser, request, expected_errors):
    """Open a page in a browser context of its own. A console error in it fails the test."""
    errors = []

    def open_page(device=DESKTOP, site=None, **options):
        site = site or request.getfixturevalue("server")
        options = {"service_workers": "block", "reduced_motion": "reduce", **device, **options}
        options.setdefault("timezone_id", "UTC")
        context = browser.new_context(base_url=site.url, **options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(REPORT_POLICY_VIOLATIONS)
        if not request.node.get_closest_marker("real_time"):
            context.add_init_script(path=QUICK_CLOCK)
        context.on("console", lambda line: line.type == "error" and errors.append(line.text))
        context.on("weberror", lambda error: errors.append(str(error.error)))
        return context.new_page()

    yield open_page
    for context in browser.contexts:
        context.close()
    assert [text for text in errors if not any(known in text for known in expected_errors)] == []


@pytest.fixture
def page(new_visitor):
    return new_visitor()


@pytest.fixture
def ann(new_visitor):
    return enter_lobby(new_visitor())


@pytest.fixture
def bob(new_visitor):
    return enter_lobby(new_visitor())


@pytest.fixture
def meet(new_visitor):
    """Two guests in a game, X on a desktop and O on a phone unless told otherwise."""

    def start(played="", clock="5+3", devices=(DESKTOP, PHONE)):
        x, o = map(new_visitor, devices)
        for page in x, o:
            page.link = Link(page)
        x.game = put_in_a_game(x, o, clock, played)
        return x, o

    return start
