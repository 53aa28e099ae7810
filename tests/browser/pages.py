"""What the browser tests do on pages, in a player's terms."""

import re

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect

from tests.accounts.factories import PASSWORD, wins_for
from tests.browser.set_up import send_form

GAME_PAGE = "/games/ultimate-tic-tac-toe/"


def touch_screen(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


PHONE = touch_screen(360, 640)
PHONE_SIDEWAYS = touch_screen(640, 360)
TABLET = touch_screen(820, 1180)
DESKTOP = {"viewport": {"width": 1280, "height": 720}}

PLAYABLE = '[data-move][aria-disabled="false"]'

#: The other theme needs only the rules that look at colours.
RUN_AXE = """async (inBothThemes) => {
    const run = async (runOnly) =>
        (await axe.run({ runOnly, resultTypes: ["violations"] })).violations;
    const found = await run();
    if (!inBothThemes) return found;
    document.documentElement.classList.toggle("light");
    found.push(...(await run(["color-contrast", "link-in-text-block"])));
    document.documentElement.classList.toggle("light");
    return found;
}"""

#: What each button and option of the game page adds to its form.
START_FIELDS = {
    "Play the computer": {"mode": "computer"},
    "Two players": {"mode": "same-device"},
    "5 Master": {"level": "5"},
    "Match me": {"level": "match"},
    "X": {"side": "x"},
    "O": {"side": "o"},
    "Most boards wins": {"variant": "most-boards"},
}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def keep_real_time(page):
    """Until the next page, so that a second tap meets the guards. See quick-clock.js."""
    page.evaluate("keepRealTime()")


def double_click(control):
    expect(control).to_be_visible()
    keep_real_time(control.page)
    control.dblclick()


def confirm(page, opener, verb):
    opener.click()
    button(page.get_by_role("dialog"), verb).click()


def cell(page, move):
    return page.locator(f'[data-move="{move}"]')


def playable(page, move):
    return page.locator(f'{PLAYABLE}[data-move="{move}"]')


def make_game(page, *labels):
    """Send the game page's form with this button and these options. Returns the game's id."""
    fields = {"level": "2", "side": "x", "variant": "standard"}
    for label in labels:
        fields |= START_FIELDS[label]
    return send_form(page, GAME_PAGE, "/play/", fields).split("/")[-2]


def start_game(page, *labels):
    page.goto(f"/play/{make_game(page, *labels)}/")
    return game_id(page)


def start_from_game_page(page, button_name, *options):
    """As a player does, choosing options by their labels. Returns the game's id."""
    page.goto(GAME_PAGE)
    if options:
        page.locator(".start summary").click()
    for option in options:
        page.get_by_role("radio", name=option, exact=True).check()
    button(page, button_name).click()
    return game_id(page)


def sign_up(page, username, back_to="/history/"):
    page.goto(f"/accounts/signup/?next={back_to}")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    double_click(button(page, "Create account"))
    page.wait_for_url(back_to)


def wait_for_review(page):
    """A review gives way to all else on a busy machine, so only standing still is a failure."""
    has_passed = """(done) => {
        const figures = [...document.querySelectorAll(".accuracy")].map((one) => one.textContent);
        if (/\\d/.test(figures.join())) return "whole";
        const { value } = document.querySelector(".review-progress");
        return value > done && value;
    }"""
    expect(page.locator(".review-progress")).to_be_attached()
    done = 0
    while done != "whole":
        reached = page.wait_for_function(has_passed, arg=done, polling=100, timeout=120_000)
        done = reached.json_value()


def go_back(page):
    # A page out of the back-forward cache has no load to wait for.
    page.go_back(wait_until="commit")


def game_id(page):
    page.wait_for_url("**/play/*/", wait_until="commit")
    expect(page.locator("[data-link=open]")).to_be_attached()
    return page.url.split("/")[-2]


def play(page, moves):
    for move in moves.split():
        playable(page, move).click()


def play_and_confirm(page, move):
    play(page, move)
    button(page, "Confirm move").click()


def expect_moves(page, moves):
    """The server has confirmed exactly these moves."""
    expect(page.locator(".moves button")).to_have_text(moves.split())
    expect(page.locator(".moves .unconfirmed")).to_have_count(0)


def take_turns(x, o, moves):
    for ply, move in enumerate(moves.split()):
        play((x, o)[ply % 2], move)
    for page in x, o:
        expect_moves(page, moves)


def tap_and_expect_no_successor(page, name):
    """Press a button, and check that its place is left empty, so a second tap does nothing."""
    place = page.locator(".verdict-actions > *").filter(has=button(page, name)).element_handle()
    box = place.bounding_box()
    button(page, name).click()
    expect(button(page, name)).to_be_hidden()
    assert place.inner_text() == ""
    assert [place.bounding_box()[side] for side in ("x", "width")] == [box["x"], box["width"]]


def expect_no_cell_stands_out(page):
    """Whichever cell is pointed at, it is described like every other."""
    expect(page.locator(PLAYABLE).first).to_be_visible()
    told = page.locator(PLAYABLE).evaluate_all("""(cells) => cells.map((cell) => {
        cell.dispatchEvent(new PointerEvent("pointerover", { bubbles: true }));
        const caption = document.querySelector(".caption")?.textContent;
        const targets = document.querySelectorAll(".target").length;
        return `${cell.ariaLabel.replace(cell.dataset.move, "")} ${caption} ${targets}`;
    })""")
    assert len(told) > 1
    assert len(set(told)) == 1, told


def expect_accessible(page, *, in_both_themes=True):
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(f"() => {{ {AXE_SCRIPT}\n}}")
    results = AxeResults({"violations": page.evaluate(RUN_AXE, in_both_themes)})
    assert results.violations_count == 0, results.generate_report()


def expect_no_details(page):
    """Nothing in sight is notation or a percentage, even where a stylesheet writes it."""
    expect(page.locator("main")).not_to_contain_text(
        re.compile(r"\b[a-i][1-9]\b|%"), use_inner_text=True
    )
    expect(page.locator("[data-score], .shows-notation")).to_have_count(0)


def expect_no_sideways_scroll(page):
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"]


def on_each_screen(page, *devices):
    """Gives an open page each device's size in turn, which is quicker than walking there again."""
    own = page.viewport_size
    for device in devices:
        page.set_viewport_size(device["viewport"])
        yield device
    page.set_viewport_size(own)


def expect_accessible_on_phone_and_desktop(page):
    for device in on_each_screen(page, PHONE, DESKTOP):
        expect_accessible(page, in_both_themes=device is PHONE)


def status(page):
    return page.locator(".status")


def open_position(page, server, moves, button_name="Two players", *options):
    """Start a game and put it straight into a position."""
    game = make_game(page, button_name, *options)
    server.sql("UPDATE games_game SET moves = ?, version = version + 1 WHERE id = ?", moves, game)
    page.goto(f"/play/{game}/")
    return game_id(page)


def fill_in_results(site, game, name):
    """Make a game a rated win, with the rating and the best score that pages can show."""
    site.sql(
        """UPDATE games_game SET mode = 'online', o_id = NULL, moves = ?, result = 'x',
        reason = 'line', finished_at = created_at, rated = 1, x_rating = 1500, o_rating = 1500,
        x_rating_change = 162, o_rating_change = -162 WHERE id = ?""",
        wins_for("x")[0],
        game,
    )
    site.sql(
        """INSERT INTO games_rating
        (player_id, rating, deviation, volatility, games, opponents, played_at)
        SELECT x_id, 1662, 60, 0.06, 1234, 12, created_at FROM games_game WHERE id = ?""",
        game,
    )
    site.sql(
        """INSERT INTO games_bestscore (player_id, variant, level, moves, game_id, set_at)
        SELECT x_id, 'standard', 2, 21, id, created_at FROM games_game WHERE id = ?""",
        game,
    )
    site.sql(
        "UPDATE games_player SET name = ? WHERE id = (SELECT x_id FROM games_game WHERE id = ?)",
        name,
        game,
    )


class Link:
    """Sits between a page and its game socket, so that a test can cut or stall the link."""

    def __init__(self, page):
        self.up, self.stalled, self.sent, self._held, self._open = True, False, [], [], []
        self._deaf = False
        page.route_web_socket("**/ws/play/**", self._connect)

    def cut(self):
        self.up = False
        for end in self._open:
            end.close(code=4000)
        self._open, self._held = [], []

    def go_dead(self):
        """Lose all that is sent, with no sign of it."""
        self.up, self.stalled, self._deaf = False, True, True

    def revive(self):
        self.up, self.stalled, self._deaf, self._held = True, False, False, []

    def release(self):
        self.stalled = False
        for page_end, message in self._held:
            page_end.send(message)
        self._held = []

    def _connect(self, page_end):
        if not self.up:
            page_end.close(code=4000)
            return
        server_end = page_end.connect_to_server()
        self._open += [page_end, server_end]
        page_end.on_message(
            lambda text: (self.sent.append(text), self._deaf or server_end.send(text))
        )
        server_end.on_message(
            lambda text: (
                self._held.append((page_end, text)) if self.stalled else page_end.send(text)
            )
        )
