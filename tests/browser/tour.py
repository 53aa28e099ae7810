"""A walk through every page of a site that speaks the pseudo-language."""

from playwright.sync_api import expect

from games.training.lessons.course import LESSONS
from games.training.strategy.chapters import CHAPTERS
from tests.accounts.authenticator_app import code_for
from tests.accounts.factories import PASSWORD, wins_for
from tests.browser.insights_pages import fill_in_insights
from tests.browser.lobby_pages import choose, expect_connected
from tests.browser.offline_pages import wait_for
from tests.browser.pages import GAME_PAGE, cell, game_id, play, start_game, status, wait_for_review
from tests.browser.review_pages import THROWN_AWAY, hold_progress
from tests.games.training.factories import rated_exercises, saves, solution_of, todays, wrong_move
from tests.languages.pseudo import LANGUAGE, accented
from tests.vectors import GAMES


def press(scope, label, role="button"):
    scope.get_by_role(role, name=accented(label), exact=True).last.click()


def expect_text(locator, text):
    expect(locator).to_contain_text(accented(text))


def read_the_guides(page):
    page.goto("/lobby/?cookie-test")  # where a browser that keeps no cookies ends up
    for path in "/", "/games/", GAME_PAGE, "/privacy/", "/offline/", "/nowhere/", "/export/":
        page.goto(path)
    for path in "/history/", "/history/?mode=0", "/profile/", "/leaderboards/", "/insights/":
        page.goto(path)
    for path in "/language/", f"/{LANGUAGE}{GAME_PAGE}", "/house-rules/", "/conduct/", "/accounts/":
        page.goto(path)
    for path in "/bots/", "/bots/write/":
        page.goto(path)
    assert page.locator("html").get_attribute("dir") == "rtl"


def play_alone(page):
    page.goto("/")
    press(page, "Play the computer")
    game_id(page)
    cell(page, "e5").hover()
    play(page, "e5")
    expect_text(status(page), "Your turn")
    cell(page, "e5").click(force=True)
    press(page, "Hint")
    expect(page.locator(".hinted")).to_be_visible()
    press(page, "Previous move")
    page.goto(f"{page.url}review/")

    page.goto("/")
    press(page, "Two players")
    game_id(page)
    press(page, "Add names")
    page.locator("#names [name=x]").fill("...")
    press(page, "Save")
    expect_text(page.locator("#names .error"), "at least one letter")
    press(page, "Close")
    page.keyboard.type(GAMES[0]["moves"].replace(" ", ""))
    expect(page.locator(".board")).to_have_attribute("data-result", GAMES[0]["result"])
    corners = [cell(page, move).bounding_box()["x"] for move in ("a1", "c3")]
    assert corners == sorted(corners), "the board never mirrors"


def win_alone(page, site):
    *earlier, last = wins_for("x")[0].split()
    page.goto("/")
    press(page, "Play the computer")
    site.sql("UPDATE games_game SET moves = ? WHERE id = ?", " ".join(earlier), game_id(page))
    page.reload()
    play(page, last)
    expect_text(page.locator(".next-step"), "Share")
    fill_in_insights(page, site, game_id(page))
    page.goto("/opponents/")
    page.locator("[data-opponent=moth] button").click()
    game_id(page)

    start_game(page, "Play the computer", "Match me")
    press(page, "Resign")
    press(page, "Yes, resign")
    expect(page.locator("[data-next=retry]")).to_be_hidden()  # it never turned
    expect(page.locator(".solo-badge progress")).to_have_attribute("value", "0.1")
    for _ in range(2):
        for path in "/", "/profile/":
            page.goto(path)
        site.sql("UPDATE games_solorating SET games = 20, last_change = 12")


def play_offline(page):
    for name in "home", "game-page", "opponents", "learn", "puzzles":
        page.goto(f"/offline/{name}/")
    expect_text(page.locator(".verdict-title"), "No puzzles are left")
    page.goto("/offline/play/?mode=computer&side=o")
    expect_text(status(page), "Your turn")
    expect(page.locator("html:not([data-offline])")).to_be_attached()
    game_id(page)


def study(page):
    for text in "e5 a1", f"{THROWN_AWAY} {{75s}}":
        page.goto("/import/")
        page.locator("textarea").fill(text)
        with page.expect_navigation():
            press(page, "Import")
    wait_for_review(page)
    next_request = hold_progress(page)
    press(page, "Both")
    next_request().fulfill(json={"ahead": 2, "done": 0})
    expect_text(page.locator(".verdict-text"), "ahead of yours")
    next_request().continue_()
    page.unroute("**/review/progress/")
    expect_text(page.locator("[name=side][aria-pressed=true]"), "Both")
    expect_text(page.locator(".moment-count"), "Key moment")
    press(page, "Watch what happens")
    press(page, "Show details")
    page.goto(page.url.partition("#")[0] + "#4")
    expect_text(page.locator(".verdict-title"), "Blunder")
    for move in "e4", "e9":
        press(page, "Try again")
        play(page, move)

    page.goto("/openings/?moves=e5,e5")
    expect_text(page.locator("h1"), "Centre opening")
    page.goto("/openings/?moves=b5,e2,b1,a7,g4,d9,i3,c8")
    expect_text(page.locator("#moves-note"), "Past the opening book")

    page.goto("/analysis/?lines=e5z1-1at&moves=e5,e5")
    press(page, "Set up")
    play(page, "a1")
    press(page, "Analyse")
    expect(page.locator(".set-up-problem")).not_to_be_empty()
    press(page, "Cancel")
    play(page, "e1")
    press(page, "Previous move")
    play(page, "e2")
    expect(page.locator("[data-score]").first).to_be_attached()
    press(page, "Play on from here")
    press(page, "Play the computer")
    game_id(page)


def tidy_the_history(page):
    page.goto("/export/")
    last_part = page.locator(".export-parts a").last.get_attribute("href")
    for _ in range(2):
        page.goto("/import/")
        page.locator("textarea").fill("a1 a2 (a3)")
        press(page, "Import")
        expect(page.locator(".flash")).to_be_visible()
    page.goto(f"/export/{last_part}")  # the import has overfilled it
    page.goto("/import/")
    page.locator("textarea").fill('[Date "01/02/2025"]\nc1\n12:01 a3?')
    press(page, "Import")
    for name in "reading-1", "first":
        page.locator(f"[name={name}]").first.check()
    press(page, "Use this")
    expect(page.locator(".flash")).to_be_visible()
    page.goto("/import/sides/")
    page.locator("[name=side]").first.click()
    expect(page.locator(".entry").first).to_be_visible()
    page.goto("/analysis/?fen=x8/9/9/9/9/9/9/9/1o7+x+0")
    page.goto("/history/")
    page.locator(".entry .delete").first.click()
    press(page, "Delete for good")
    expect_text(page.locator(".flash"), "The game was deleted.")


def train(page):
    page.goto("/learn/")
    play(page, "e9")
    press(page, "Try again")
    with page.expect_response("**/answers/"):
        play(page, "e3 g5")
    for lesson in list(LESSONS.values())[1:]:
        page.goto(f"/learn/?lesson={lesson.slug}")
        objections = lesson.objections(lesson.steps[0])
        play(page, next(move for move, objection in objections.items() if objection))
        expect_text(page.locator(".verdict-title"), "Not quite")
    for path in "/learn/strategy/", f"/{LANGUAGE}/learn/strategy/":
        page.goto(path)
    for slug in CHAPTERS:
        page.goto(f"/learn/strategy/{slug}/")
    page.goto(f"/{LANGUAGE}/learn/strategy/opening/")
    play(page, "a1")
    press(page, "Try again")
    play(page, "e5")
    press(page, "Next position")

    for path in "/puzzles/", "/puzzles/daily/", "/puzzles/next/", "/practice/":
        page.goto(path)
    press(page, "Solve", "link")
    expect(page.locator(".verdict-title")).not_to_be_empty()
    with page.expect_response("**/progress/"):
        page.evaluate("dispatchEvent(new Event('focus'))")
    for path in "/practice/next/", "/practice/?game=none", "/puzzles/themes/":
        page.goto(path)
    press(page, "Solve", "link")
    expect(page.locator(".verdict-title")).not_to_be_empty()
    save = next(saves())
    page.goto(save.get_absolute_url())
    play(page, wrong_move(save))
    press(page, "Try again")
    play(page, solution_of(save)[0])
    expect(page.locator(".puzzle-themes")).to_be_visible()
    page.goto("/puzzles/daily/")
    press(page, "Hint")
    expect(page.locator("[data-score]").first).to_be_visible()
    play(page, " ".join(solution_of(todays())[::2]))
    expect(page.locator(".daily-result")).to_be_visible()
    for path in "calendar/", "calendar/?month=2026-12", "calendar/?month=none", "2999-01-01/":
        page.goto(f"/puzzles/{path}")
    page.goto(f"/analysis/?variant={todays().variant}&moves={','.join(todays().history)}")
    press(page, "Play on from here")
    press(page, "Play the computer")
    game_id(page)
    exercise = next(rated_exercises(1))
    page.goto(exercise.get_absolute_url())
    play(page, wrong_move(exercise))
    press(page, "Try again")
    press(page, "Hint")
    expect(page.locator("[data-score]").first).to_be_attached()
    play(page, solution_of(exercise)[0])
    press(page, "Play it again")
    press(page, "Solution")
    expect(page.locator(".best-line")).to_be_visible()


def meet_online(host, guest):
    host.goto("/lobby/")
    expect_connected(host)
    press(host, "Create a room")
    expect(host.locator(".room-code")).not_to_be_empty()
    guest.goto(f"/room/{host.locator('.room-code').inner_text()}/")
    press(host, "Play a friend")
    expect(host.locator("#share")).to_be_visible()
    guest.goto(host.locator("#share input").input_value())
    press(host, "Just add them as a friend")
    host.keyboard.press("Escape")
    guest.goto("/lobby/")
    guest.locator("#typed-code").fill("AAA-AAA")
    press(guest, "Join")
    expect_text(guest.locator(".room-entry .error"), "No room has that code")

    press(host, "Play anyone")
    choose(host, "X", accented("Custom"))
    press(host, "Play anyone")
    expect_text(host.locator(".toasts"), "takes no custom clock")
    for answer in "Decline", "Accept":
        press(host, "Challenge")
        press(guest, answer)
        expect(guest.get_by_role("button", name=accented("Decline"), exact=True)).to_have_count(0)
    for page in host, guest:
        game_id(page)
        expect_connected(page)
    play(host, "e5")
    play(guest, "e1")
    press(guest, "Good luck!")
    expect_text(host.locator(".chat-log"), "Good luck!")
    for offer in "Take back", "Offer draw":
        press(host, offer)
        press(guest, "Decline")
        expect_text(status(host), "declined")
    press(guest, "Resign")
    press(guest, "Yes, resign")
    press(host, "Rematch")
    expect_text(status(guest), "rematch")


def play_apart(host, guest):
    press(host, "Add friend")
    expect_text(guest.locator(".rivalry"), "Agree to be friends")
    guest.locator(".rivalry a").click()
    host.goto("/lobby/")
    guest.goto(host.locator("[data-friend-link]").get_attribute("data-friend-link"))
    press(guest, "Agree to be friends")
    choose(host, "X", accented("3 days"))
    press(host, "Play anyone")
    press(host, "Challenge")
    press(host, "Add friend, mute, block or report")
    expect_text(host.locator("#person"), "Remove friend")
    guest.goto("/lobby/")
    press(guest, "Take the seat")
    game_id(host)
    play(host, "e5")
    press(host, "Confirm move")
    expect_text(status(host), "you need not wait here")
    for page in guest, host:
        page.goto("/")


def hold_a_tournament(host, guest, site):
    for page in host, guest:
        page.goto("/lobby/")
        expect_connected(page)
    guest.locator("#typed-code").fill(host.locator(".room-code").inner_text())
    press(guest, "Join")
    press(host, "Manage")
    host.locator("[name=closed]").click()
    expect_text(guest.locator("[data-circles]"), "You are in a hidden room")
    press(host, "Remove")
    press(host, "Remove")
    press(host, "Let back in")
    host.locator("[name=closed]").click()
    expect(host.locator("[data-circles]")).to_be_empty()

    host.goto("/tournaments/")
    press(host, "Host a tournament")
    press(host, "Join")
    expect_text(host.locator(".own-status"), "You are in.")
    address = host.url
    guest.goto(address)
    press(guest, "Join")
    expect_text(guest.locator(".own-status"), "You are in.")
    guest.goto("/lobby/")
    expect_text(guest.locator("[data-circles]"), "You are in a private tournament")
    press(host, "Start")
    for page in host, guest:
        game_id(page)
    play(host, "e5")
    play(guest, "e1")
    host.goto(f"{address}projector/")
    expect(host.locator(".top-boards li")).to_be_visible()
    host.goto(address)
    press(host, "Lock")
    host.locator(".controls button").nth(2).click()
    host.locator("#rename-entrant .field").fill(accented("Desk"))
    press(host, "Save")
    expect(guest.locator(".status-note").first).to_be_visible()
    press(guest, "Resign")
    press(guest, "Yes, resign")
    expect(guest.locator("[data-action=standings]")).to_be_visible()
    site.sql("UPDATE lobby_tournament SET ends_at = starts_at")
    expect(guest.locator(".podium")).to_be_visible()
    site.sql("UPDATE lobby_entry SET last_token = 'repeat'")
    site.sql("UPDATE lobby_pairing SET token = 'draw'")
    expect_text(guest.locator(".own-unscored"), "Your last game did not count.")
    press(guest, "Leave")
    press(guest, "Leave")
    expect(guest.locator(".own")).to_be_hidden()
    site.sql("UPDATE lobby_entry SET state = 'left'")
    guest.locator(".standings a").first.click()
    expect(guest.locator(".events")).to_be_visible()
    columns = "tournament_id, x_id, o_id, is_over, result"  # a second game makes a second part
    site.sql(f"INSERT INTO lobby_pairing ({columns}) SELECT {columns} FROM lobby_pairing")
    for path in f"{address}games/", f"{address}export/", "/tournaments/", "/host/", "/host/old/":
        guest.goto(path)
    press(host, "Run it again")
    expect(host.locator(".settings")).to_be_visible()
    host.goto("/host/")
    press(host, "Replace the link")
    expect(host.locator(".flash")).to_be_visible()
    host.goto(host.locator("#private-link").inner_text())


def get_notified(page, friend, device):
    """Returns the texts of a notification."""
    page.goto("/lobby/")
    expect_connected(page)
    choose(page, accented("3 days"))
    press(page, "Play a friend")
    expect(page.locator("#share")).to_be_visible()
    friend.goto(page.locator("#share input").input_value())
    page.keyboard.press("Escape")
    press(page, "Turn on")
    expect_text(page.locator(".toasts"), "Notifications are on")
    page.goto("/accounts/")
    with page.expect_response("**/alerts/kinds/"):
        page.get_by_label(accented("A game has ended")).uncheck()
    press(friend, "Accept and play")
    wait_for(page, lambda: device.notices)
    press(page, "Turn off")
    expect_text(page.locator("#notifications"), "Notifications are off")
    (notice,) = device.notices
    assert (notice["lang"], notice["dir"]) == (LANGUAGE, "rtl")
    return notice["title"], notice["body"]


def keep_an_account(page, tablet):
    for path in "login/", "inactive/", "google/login/", "google/login/callback/", "signup/":
        page.goto(f"/accounts/{path}")
    for password in "password", PASSWORD:
        page.locator("[name=username]").fill("выдра")
        for field in page.locator("[type=password]").all():
            field.fill(password)
        press(page, "Create account")
    page.wait_for_url("/history/")
    press(page, "Copy both")
    expect_text(page.locator(".recovery-code p"), "since it is shown only now.")
    for path in "/profile/", "/leaderboards/", "/lobby/":
        page.goto(path)
    for path in "", "password/change/", "recover/", "recovery-code/", "delete/", "logout/":
        page.goto(f"/accounts/{path}")
    for path in "ways-in/", "password/set/", "password/remove/", "sign-out-others/":
        page.goto(f"/accounts/{path}")
    press(page, "Remove code")
    page.locator("[type=password]").fill(PASSWORD)
    press(page, "Confirm")
    expect_text(page.locator(".flash"), "Your recovery code no longer works.")
    keep_a_bot(page)
    teach_a_class(page, tablet)
    page.goto("/accounts/")
    press(page, "Show my games")
    page.goto("/profile/")
    press(page, "Show my achievements")
    press(page, "See what others see", "link")
    press(page, "Settings", "link")
    page.locator("#your-page + form a").click()
    press(page, "You", "link")
    press(page, "Sign out")
    expect(page.locator(".flash")).to_be_visible()


def teach_a_class(teacher, tablet):
    """For a visitor who is signed in."""
    for path in "/teachers/", f"/{LANGUAGE}/teachers/", "/teachers/board/", "/classes/":
        teacher.goto(path)
    teacher.locator("#name").fill("5б")
    press(teacher, "Make a class")
    teacher.locator("#names").fill("Иванова, Аня\nПетров, Боря")
    address = teacher.url.removesuffix("pupils/")
    press(teacher, "Check the names")
    teacher.locator(".readings button").first.click()
    code = teacher.locator(".card-code").first.inner_text()
    teacher.goto(address)
    teacher.locator("#task").select_option("theme:block")
    press(teacher, "Set the task")
    expect_text(teacher.locator(".flash"), "The task is set.")

    tablet.goto(address)
    tablet.goto(f"/card/#{code}")
    expect(tablet.locator("#card")).to_have_value(code)
    press(tablet, "Sign in")
    tablet.wait_for_url(address)
    for path in "/accounts/", "/lobby/":
        tablet.goto(path)
    press(teacher, "Start a tournament")
    expect_text(tablet.locator(".lobby-notice.alert"), "It has started.")
    press(tablet, "Join")
    expect_text(tablet.locator(".own-status"), "Waiting for an opponent")
    tablet.goto(address)
    press(tablet, "Sign out")
    expect_text(tablet.locator(".flash"), "You are signed out.")

    teacher.goto(address)
    press(teacher, "Meet the class in the lobby")
    press(teacher, "Step out")
    teacher.goto(f"{address}pupils/")
    teacher.locator("tbody a").first.click()
    expect(teacher.locator(".pupil-facts")).to_be_visible()
    teacher.goto(f"{address}settings/")
    for action in "archive", "delete":
        teacher.locator(f"details:has([value={action}]) summary").click()
        with teacher.expect_navigation():
            teacher.locator(f"[value={action}]").click()


def keep_a_bot(page):
    """For a visitor who is signed in."""
    page.goto("/bots/")
    page.locator("#bot-name").fill("робот")
    press(page, "Make a bot")
    press(page, "Copy token")
    expect_text(page.locator("[data-token]"), "Copied.")
    press(page, "Manage")
    press(page, "Revoke token")
    expect_text(page.locator(".flash"), "The token no longer works.")
    page.locator(".own-bots .player-link").click()
    expect_text(page.locator(".about-bot"), "It is not connected just now.")


def sign_in_in_two_steps(page):
    """To the account of `keep_an_account`."""

    def give_password():
        page.goto("/accounts/login/")
        page.locator("[name=login]").fill("выдра")
        page.locator("[type=password]").fill(PASSWORD)
        page.locator("[type=password]").press("Enter")

    def give_code(code):
        with page.expect_navigation():
            page.locator("[name=code]").fill(code)
            page.locator("[name=code]").press("Enter")

    give_password()
    page.wait_for_url("/history/")
    page.goto("/accounts/2fa/")
    press(page, "Set up two-step sign-in", "link")
    page.locator("[type=password]").fill(PASSWORD)
    press(page, "Confirm")
    press(page, "Copy key")
    give_code("1")
    give_code(code_for(page.locator("#key").text_content()))
    press(page, "Make new codes")
    expect_text(page.locator(".flash"), "The old ones no longer work.")
    backup_code = page.locator("#backup-codes li").first.text_content()
    press(page, "I have saved them", "link")
    press(page, "Turn off", "link")
    press(page, "Cancel", "link")
    press(page, "Sign out")
    expect(page.locator(".flash")).to_be_visible()
    give_password()
    page.wait_for_url("/accounts/2fa/authenticate/")
    give_code(backup_code)
