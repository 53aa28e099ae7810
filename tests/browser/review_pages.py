"""A game whose review is quick, since only its last moves are played."""

from games.engine import Position, format_fen
from tests.browser.pages import button
from tests.services import wait_until
from tests.vectors import ENDGAMES

_MOVES = ENDGAMES[0]["moves"].split()
LATE_START = format_fen(Position().play(*_MOVES[:-3]))
#: O's last move throws away a win that only e9 keeps.
LAST_MOVES = " ".join([*_MOVES[-3:], "e3"])
THROWN_AWAY = f"{LATE_START}\n{LAST_MOVES}"


def import_game(page, text):
    page.goto("/import/")
    page.get_by_label("Paste games").fill(text)
    button(page, "Import").click()


def hold_progress(page):
    """Keep the page's requests for its review back. Gives a function that takes the next."""
    held = []
    page.route("**/review/progress/", lambda route: held.append(route))

    def take():
        wait_until(lambda: page.evaluate("true") and held)  # the call delivers the page's events
        return held.pop(0)

    return take
