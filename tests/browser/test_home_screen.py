"""The service worker's cache, and the offer to install."""

import shutil
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.offline_pages import (
    CACHED,
    NETWORK_ERRORS,
    install,
    new_tab,
    stored,
    take_the_new_worker,
    wait_for,
)
from tests.browser.pages import (
    GAME_PAGE,
    PHONE,
    button,
    expect_accessible,
    expect_moves,
    play,
    sign_up,
    start_game,
)
from tests.server import PROJECT, Server


@pytest.fixture(autouse=True)
def _the_network_fails_here_on_purpose(expected_errors):
    expected_errors += NETWORK_ERRORS


def test_the_cache_holds_nothing_personal_and_fetches_each_net_once(new_visitor, server):
    page = install(new_visitor, server)
    fetched = []
    page.context.on(
        "request", lambda request: request.service_worker and fetched.append(request.url)
    )
    start_game(page, "Play the computer")
    play(page, "e5")
    name = page.locator(".seat.bottom .seat-name").text_content()
    page.goto("/")
    pages = [path for path in page.evaluate(CACHED) if not path.startswith("/static/")]
    assert len(pages) == 7
    for path in pages:
        text = page.evaluate(
            "async (url) => (await caches.match(url, {ignoreVary: true})).text()",
            f"{path}?language=en",
        )
        assert path.startswith("/offline/")
        assert name not in text
        assert "csrf" not in text
    assert name not in str(stored(page, ""))
    assert [url for url in fetched if url.endswith(".bin")] == []


def test_under_save_data_the_nets_wait_until_they_are_asked_for(new_visitor, server):
    page = install(new_visitor, server, nets=0, extra_http_headers={"Save-Data": "on"})
    page.context.add_init_script(
        "Object.defineProperty(navigator.connection, 'saveData', {value: true})"
    )
    start_game(page, "Play the computer")
    play(page, "e5")
    expect(page.locator(".moves button")).to_have_count(2)
    assert [path for path in page.evaluate(CACHED) if path.endswith(".bin")] == []
    button(page, "Settings").tap()
    page.get_by_label("Download the computer").check()
    wait_for(page, lambda: sum(path.endswith(".bin") for path in page.evaluate(CACHED)) == 2)


def resign(page):
    button(page, "Resign").tap()
    button(page, "Yes, resign").tap()
    expect(button(page, "Rematch")).to_be_visible()


def test_the_home_screen_is_offered_once_after_a_game_with_the_browsers_own_prompt(new_visitor):
    page = new_visitor(PHONE)
    page.add_init_script("navigator.storage.persist = async () => { window.askedToKeep = true }")
    can_install = """dispatchEvent(Object.assign(new Event("beforeinstallprompt"),
        {prompt() { window.prompted = true }}))"""
    offer = button(page, "Add to home screen")
    start_game(page, "Two players")
    page.evaluate(can_install)
    expect(offer).to_be_hidden()
    resign(page)
    expect_accessible(page)
    offer.tap()
    assert page.evaluate("[window.prompted, window.askedToKeep]") == [True, True]
    page.evaluate("window.askedToKeep = false")
    installed = "dispatchEvent(new Event('appinstalled')) && window.askedToKeep"
    wait_for(page, lambda: page.evaluate(installed))
    start_game(page, "Two players")
    page.evaluate(can_install)
    resign(page)
    expect(offer).to_be_hidden()


@pytest.mark.parametrize(("version", "needs_account"), [("17.1", True), ("17.2", False)])
def test_on_ios_the_offer_gives_the_steps_if_the_games_come_along(
    new_visitor, version, needs_account
):
    page = new_visitor(PHONE, user_agent=f"Mozilla/5.0 (iPhone) Version/{version} Safari/604.1")
    if needs_account:
        start_game(page, "Two players")
        resign(page)
        expect(button(page, "Add to home screen")).to_be_hidden()
        sign_up(page, uuid4().hex)
    start_game(page, "Two players")
    resign(page)
    button(page, "Add to home screen").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Share button")
    expect(page.get_by_text("Sign in again there")).to_be_visible(visible=needs_account)


def test_the_worker_passes_on_plain_forms_only_and_no_form_is_lost_offline(new_visitor, own_server):
    page = install(new_visitor, own_server)
    page.goto("/import/")
    page.get_by_label("Paste games").fill("1. e5 e1")
    with page.expect_response(lambda response: response.request.method == "POST") as answer:
        button(page, "Import").tap()
    assert not answer.value.from_service_worker
    expect(page.locator(".flash")).to_contain_text("Imported 1 game")

    page.goto("/import/")
    page.get_by_label("Paste games").fill("1. e5 f3")
    plain = new_tab(page, "/language/")
    own_server.stop()
    button(page, "Import").tap()
    expect(page.locator("#toasts")).to_contain_text("The server cannot be reached.")
    expect(page.get_by_label("Paste games")).to_have_value("1. e5 f3")
    button(plain, "Deutsch").tap()
    expect(plain.locator("#what-next")).to_contain_text("The site did not answer.")


def test_a_release_arrives_on_the_next_visit_and_never_by_a_reload_mid_game(new_visitor, tmp_path):
    copy = tmp_path / "release"
    for part in "accounts", "cave", "games", "lobby", "templates":
        # The compiler's cache is valid only where the files keep their times, which this does.
        shutil.copytree(PROJECT / part, copy / part)
    shutil.copy(PROJECT / "manage.py", copy)
    release = "getComputedStyle(document.body).getPropertyValue('--release')"

    site = Server(tmp_path, project=copy)
    site.skip_first_start()
    with site:
        page = install(new_visitor, site)
        start_game(page, "Two players")
        old_files = page.evaluate(CACHED)
        page.evaluate("window.neverReloaded = true; caches.open('another-app')")

        site.stop()
        with (copy / "cave/static/cave/site.css").open("a") as styles:
            styles.write("body { --release: 2; }")
        site.start()
        take_the_new_worker(page)
        play(page, "e5")
        expect_moves(page, "e5")
        assert page.evaluate("window.neverReloaded")

        page.goto(GAME_PAGE)
        assert page.evaluate(release) == "2"
        assert len(page.evaluate(CACHED)) == 2 * len(old_files)
        assert len(set(page.evaluate(CACHED)) - set(old_files)) == 1

        site.stop()
        page.goto(GAME_PAGE)
        assert page.evaluate(release) == "2"
        assert "another-app" in page.evaluate("caches.keys()")
