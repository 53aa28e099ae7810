"""Notifications, from the offer to the screen."""

import json
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.alerts_pages import accept_offer, give_push, offer
from tests.browser.lobby_pages import (
    board_box,
    challenge,
    choose,
    enter_lobby,
    overlap,
    row_of,
    take_seat,
)
from tests.browser.offline_pages import NETWORK_ERRORS, new_tab, wait_for, wait_for_worker
from tests.browser.pages import (
    DESKTOP,
    PHONE,
    button,
    double_click,
    expect_accessible,
    expect_moves,
    expect_no_sideways_scroll,
    game_id,
    play_and_confirm,
    sign_up,
)
from tests.browser.set_up import make_account
from tests.push_mock import PushService
from tests.server import Server
from tests.vectors import SHORTEST_WIN

pytestmark = pytest.mark.xdist_group("alerts")

ON, OFF = "Notifications are on for this device.", "Notifications are off for this device."
NO_PUSH = "delete window.PushManager"


def iphone(version):
    return {"user_agent": f"Mozilla/5.0 (iPhone) Version/{version} Safari/604.1"}


@pytest.fixture(scope="module")
def service():
    with PushService() as mock:
        yield mock


@pytest.fixture(scope="module")
def server(service, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), **service.environment) as running:
        yield running


@pytest.fixture
def visitor(new_visitor, service):
    """A guest in the lobby. What is pushed to their browser is in `page.device`."""

    def arrive(screen=DESKTOP, name=None, *, has_worker=False, **options):
        page = new_visitor(screen, service_workers="allow" if has_worker else "block", **options)
        page.device = give_push(page, service, has_worker=has_worker)
        return enter_lobby(page, name)

    return arrive


def invite(page, clock="3 days"):
    choose(page, "X", clock)
    button(page, "Play a friend").click()
    expect(page.locator("#share")).to_be_visible()
    link = page.locator("#share input").input_value()
    page.keyboard.press("Escape")
    return link


def settings_of(page):
    page.goto("/accounts/")
    return page.get_by_role("region", name="Notifications")


def test_two_who_are_never_there_together_play_to_the_end_through_a_restart(visitor, server):
    def leave(page):
        page.goto("about:blank")
        wait_for(page, lambda: not server.sql("SELECT id FROM games_connection"))

    def come_when_told(page, count):
        wait_for(page, lambda: len(page.device.notices) >= count)
        page.goto(page.device.notices[-1]["url"])
        assert game_id(page) == game

    ann = visitor(name="Ann")
    link = invite(ann)
    accept_offer(ann, ann.device)
    leave(ann)
    bob = visitor(PHONE, "Bob")
    game = take_seat(bob, link)
    accept_offer(bob, bob.device)
    leave(bob)

    moves = SHORTEST_WIN.split()
    for turn, ply in enumerate([0, 1, 2, 3, len(moves) - 1]):
        mover = bob if ply % 2 else ann
        if ply > turn:
            skip = "UPDATE games_game SET moves = ?, version = version + 1 WHERE id = ?"
            wait_for(ann, lambda: len(ann.device.notices) == 3)
            server.sql(skip, " ".join(moves[:ply]), game)
        come_when_told(mover, turn // 2 + 1)
        play_and_confirm(mover, moves[ply])
        expect_moves(mover, " ".join(moves[: ply + 1]))
        leave(mover)
        if ply == 2:
            server.stop()
            server.start()
    come_when_told(bob, 3)
    expect(bob.locator(".board")).to_have_attribute("data-result", "x")

    wait_for(bob, lambda: not server.sql("SELECT id FROM games_alert"))
    assert [(n["title"], n["body"]) for n in ann.device.notices] == [
        ("Your game with Bob is ready", "It is your turn."),
        *[("Your turn against Bob", "Bob has moved.")] * 2,
    ]
    assert [(n["title"], n["body"]) for n in bob.device.notices] == [
        *[("Your turn against Ann", "Ann has moved.")] * 2,
        ("You lost against Ann", "Ann made the last move."),
    ]


def test_a_player_is_told_only_while_their_tab_is_hidden(visitor, server):
    ann, bob = visitor(), visitor()
    game = take_seat(bob, invite(ann))
    accept_offer(bob, bob.device)
    play_and_confirm(ann, "e5")
    expect_moves(bob, "e5")
    wait_for(bob, lambda: not server.sql("SELECT id FROM games_alert WHERE topic = ?", game))
    play_and_confirm(bob, "e1")
    bob.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    hidden = "SELECT id FROM games_connection WHERE hidden AND game_id = ?"
    wait_for(bob, lambda: server.sql(hidden, game))
    play_and_confirm(ann, "a9")
    wait_for(bob, lambda: bob.device.notices)
    assert [notice["body"] for notice in bob.device.notices] == [f"{ann.name} has moved."]


def test_the_offer_waits_until_it_is_useful_and_no_is_remembered(visitor):
    ann, bob = visitor(), visitor()
    choose(ann, "5+3")
    challenge(ann, bob)
    button(bob, "Decline").click()
    expect(ann.locator(".toasts")).to_contain_text("declined")
    expect(offer(ann)).to_be_hidden()

    choose(ann, "3 days")
    challenge(ann, bob)
    expect(offer(ann)).to_contain_text("Get told when your game is ready")
    expect_accessible(ann)
    expect(offer(bob)).to_be_hidden()
    button(bob, "Accept").click()
    game = game_id(ann)
    home = new_tab(ann, "/")
    expect(offer(home)).to_be_visible()
    expect(offer(home)).to_contain_text("Get told when it is your turn")
    button(ann, "Not now").click()
    expect(offer(home)).to_be_hidden()
    for path in "/", "/lobby/", f"/play/{game}/":
        ann.goto(path, wait_until="networkidle")
        expect(offer(ann)).to_be_hidden()
    assert ann.evaluate("Notification.permission") == "default"


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_beside_a_board_the_offer_moves_and_covers_nothing(visitor, screen):
    page = visitor(screen)
    take_seat(page, invite(visitor()))
    expect(offer(page)).to_be_visible()
    expect_accessible(page)
    expect_no_sideways_scroll(page)
    parts = [page.locator(part) for part in (".board-frame", ".actions", ".seat.bottom", ".status")]
    places = [part.bounding_box() for part in parts]
    assert not overlap(offer(page).bounding_box(), board_box(page))
    button(page, "Not now").click()
    page.evaluate("scrollTo(0, 0)")
    assert [part.bounding_box() for part in parts] == places


def test_the_offer_says_why_it_failed_and_can_be_tried_again(visitor, expected_errors):
    expected_errors += NETWORK_ERRORS
    page = visitor()
    invite(page, "5+3")
    page.evaluate("localStorage['test-no-service'] = true")
    page.evaluate("() => { navigator.storage.persist = async () => { self.askedToKeep = true } }")
    button(page, "Turn on").click()
    expect(offer(page)).to_contain_text("This browser could not set up notifications.")
    assert page.evaluate("self.askedToKeep")
    page.evaluate("localStorage.removeItem('test-no-service')")
    page.route("**/alerts/on/", lambda request: request.abort(), times=1)
    button(page, "Turn on").click()
    expect(offer(page)).to_contain_text("The server cannot be reached.")
    accept_offer(page, page.device)
    expect(settings_of(page)).to_contain_text(ON)


def test_a_refused_permission_is_explained_and_not_asked_for_again(visitor):
    page = visitor()
    invite(page)
    page.evaluate("localStorage['test-answer'] = 'denied'")
    button(page, "Turn on").click()
    expect(offer(page)).to_contain_text("This browser blocks notifications")
    page.reload(wait_until="networkidle")
    expect(offer(page)).to_be_hidden()
    expect(settings_of(page)).to_contain_text("This browser blocks notifications")
    expect(button(page, "Turn on")).to_be_hidden()


@pytest.mark.parametrize(
    ("lack", "options", "reason", "is_raised"),
    [
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", {}, "HTTPS", False),
        (NO_PUSH, {}, "This browser cannot get notifications.", False),
        (NO_PUSH, iphone("16.3"), "Notifications need iOS 16.4 or later.", False),
        (NO_PUSH, iphone("17.1"), "Create an account first", True),
        (NO_PUSH, iphone("17.2"), "“Add to Home Screen”, and open it", True),
    ],
    ids=["no HTTPS", "no support", "iOS with no push", "iOS with no cookies", "iOS"],
)
def test_where_push_cannot_work_the_settings_say_why(new_visitor, lack, options, reason, is_raised):
    page = new_visitor(PHONE, **options)
    page.add_init_script(lack)
    invite(enter_lobby(page))
    expect(offer(page).get_by_text(reason)).to_be_visible(visible=is_raised)
    expect(button(page, "Turn on")).to_be_hidden()
    expect(settings_of(page)).to_contain_text(reason)
    expect(button(page, "Turn on")).to_be_hidden()


def test_the_settings_follow_another_tab_a_sign_up_and_a_sign_out(visitor):
    page = visitor(PHONE)
    section = settings_of(page)
    other = new_tab(page, "/accounts/")
    expect(section).to_contain_text(OFF)
    double_click(button(page, "Turn on"))
    expect(section).to_contain_text(ON)
    with page.expect_response("**/alerts/kinds/"):
        page.get_by_label("A game has ended").uncheck()
    expect_accessible(page)
    expect_no_sideways_scroll(page)

    other.evaluate("dispatchEvent(new Event('focus'))")
    expect(other.get_by_label("A game has ended")).not_to_be_checked()
    button(other, "Turn off").click()
    expect(other.get_by_text(OFF)).to_be_visible()
    other.close()
    page.evaluate("dispatchEvent(new Event('focus'))")
    button(page, "Turn on").click()
    expect(section).to_contain_text(ON)

    sign_up(page, page.name)
    expect(settings_of(page)).to_contain_text(ON)
    expect(page.get_by_label("A game has ended")).not_to_be_checked()
    page.goto("/accounts/logout/")
    button(page.get_by_role("main"), "Sign out").click()
    expect(page.locator(".flash")).to_be_visible()
    expect(settings_of(enter_lobby(page))).to_contain_text(OFF)


def test_with_the_link_down_the_settings_show_only_what_is_so(visitor, expected_errors):
    expected_errors += NETWORK_ERRORS
    page = visitor()
    section = settings_of(page)
    button(page, "Turn on").click()
    expect(section).to_contain_text(ON)
    page.route("**/alerts/**", lambda request: request.abort())
    page.get_by_label("It is my turn").click()
    expect(section.get_by_role("alert")).to_contain_text("The server cannot be reached.")
    expect(page.get_by_label("It is my turn")).to_be_checked()
    with page.expect_request("**/alerts/off/"):
        button(page, "Turn off").click()
    expect(button(page, "Turn off")).not_to_have_attribute("aria-busy", "true")
    expect(section).to_contain_text(ON)


def worker_of(page):
    wait_for_worker(page)
    wait_for(page, lambda: page.context.service_workers)
    return page.context.service_workers[0]


@pytest.mark.shows_notifications
def test_one_notification_a_game_shows_until_a_tap_or_the_move(visitor, server):
    ann, bob = visitor(has_worker=True, permissions=["notifications"]), visitor()
    link = invite(ann)
    accept_offer(ann, ann.device)
    ann.goto("/privacy/")
    game = take_seat(bob, link)
    wait_for(ann, lambda: ann.device.notices)
    (notice,) = ann.device.notices

    worker = worker_of(ann)
    # Only a real tap may open or focus a window, and there is no icon to put a badge on.
    worker.evaluate("""() => {
        self.done = [];
        navigator.setAppBadge = async (count) => done.push(`badge ${count}`);
        clients.openWindow = async (path) => done.push(`open ${path}`);
        WindowClient.prototype.focus = async function () { done.push(`focus ${this.url}`); };
    }""")
    devtools, registrations = ann.context.new_cdp_session(ann), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda update: registrations.extend(update["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    wait_for(ann, lambda: registrations)
    to = {"origin": server.url, "registrationId": registrations[0]["registrationId"]}

    def shown():
        return worker.evaluate("""async () =>
            (await registration.getNotifications()).map(({ title, body }) => [title, body])""")

    def push(sent):
        count = len(worker.evaluate("done"))
        devtools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(sent)})
        wait_for(ann, lambda: len(worker.evaluate("done")) > count)
        wait_for(ann, lambda: shown() == [[sent["title"], sent["body"]]])

    def tap():
        worker.evaluate("""async () => {
            const [notification] = await registration.getNotifications();
            const event = new NotificationEvent("notificationclick", { notification });
            await new Promise((waitUntil) => dispatchEvent(Object.assign(event, { waitUntil })));
        }""")
        wait_for(ann, lambda: shown() == [])

    # As in Safari, where a tag replaces nothing.
    worker.evaluate("""() => {
        const [show, list] = [registration.showNotification, registration.getNotifications];
        registration.showNotification = (title, options) =>
            show.call(registration, title, { ...options, tag: `${options.tag} ${Math.random()}` });
        registration.getNotifications = async () => (await list.call(registration)).map((one) =>
            Object.defineProperty(one, "tag", { value: one.tag.split(" ")[0] }));
    }""")
    push(notice | {"title": "Dealt with elsewhere", "tag": "another-game"})
    push(notice)
    push(notice | {"title": "<b>Later</b>", "turns": 0})
    worker.evaluate("delete registration.showNotification, delete registration.getNotifications")
    tap()
    playing = new_tab(ann, notice["url"])
    push(notice | {"kind": "turn"})
    tap()
    assert worker.evaluate("done") == [
        *("badge 1", "badge 1", "badge 0", f"open /play/{game}/"),
        *("badge 1", f"focus {server.url}/play/{game}/"),
    ]

    push(notice | {"kind": "turn"})
    with playing.expect_response("**/play/turns/"):
        playing.evaluate("dispatchEvent(new Event('turns-refreshed'))")
    assert len(shown()) == 1
    play_and_confirm(playing, "e5")
    wait_for(ann, lambda: shown() == [])


def test_the_worker_hands_in_a_subscription_that_the_browser_has_renewed(visitor, service):
    page, renewed = visitor(has_worker=True), service.new_device()
    invite(page)
    accept_offer(page, page.device)
    worker_of(page).evaluate(
        """(subscription) => new Promise((waitUntil) => {
            PushManager.prototype.subscribe = async () => subscription;
            dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil }));
        })""",
        renewed.subscription,
    )
    assert page.request.get("/alerts/").json()["endpoint"] == renewed.endpoint


def test_a_moderator_goes_from_the_reports_to_the_switch_and_is_told_of_the_next(visitor, server):
    owl, ann, bob, username = visitor(PHONE), visitor(), visitor(), uuid4().hex
    owl.goto("about:blank")  # the lobby would load again for the new account
    make_account(owl, username)
    server.sql("UPDATE auth_user SET is_staff = 1, is_superuser = 1 WHERE username = ?", username)
    owl.goto("/admin/lobby/report/")
    owl.get_by_role("link", name="Get notified").click()
    button(owl, "Turn on").click()
    expect(owl.get_by_text(ON)).to_be_in_viewport()
    with owl.expect_response("**/alerts/kinds/"):
        owl.get_by_label("A player is reported").check()
    expect_accessible(owl)
    expect_no_sideways_scroll(owl)

    button(row_of(ann, bob), "Add friend, mute, block or report").click()
    ann.get_by_text("Report to the moderators").click()
    ann.get_by_role("radio", name="Offensive name").check()
    button(ann, "Send report").click()
    wait_for(owl, lambda: owl.device.notices)
    owl.goto(owl.device.notices[0]["url"])
    expect(owl.get_by_role("link", name=bob.name)).to_be_visible()
