"""Giving a visitor enough games for insights."""

from playwright.sync_api import expect

#: X's second move lets O make two in a line in the centre.
SAME_MISTAKE = "e5 e8 h5 e1 a7 g6 f7 g3 c6 f8"


def fill_in_insights(page, site, game):
    """Five lost copies of a game in which the visitor is X. The page is left on their report."""
    columns = [name for _, name, *_ in site.sql("PRAGMA table_info(games_game)")]
    changes = {"id": "? || substr(id, 2)", "moves": f"'{SAME_MISTAKE}'", "assisted": "0"}
    changes |= {"result": "'o'", "reason": "'resignation'", "finished_at": "created_at"}
    changes |= {"deadline": "NULL", "upload_key": "NULL"}
    values = ", ".join(changes.get(name, f'"{name}"') for name in columns)
    for letter in "abcdef".replace(game[0], "")[:5]:
        site.sql(
            f"INSERT INTO games_game SELECT {values} FROM games_game WHERE id = ?", letter, game
        )
    page.goto("/insights/")
    # Reviews in the background give way to all else, so only standing still is a failure.
    for count in range(1, int(page.locator("#reviewed").get_attribute("max")) + 1):
        has_reached = "(count) => document.querySelector('#reviewed').value >= count"
        page.wait_for_function(has_reached, arg=count, polling=100, timeout=120_000)
    expect(page.locator(".habits")).to_be_visible()
