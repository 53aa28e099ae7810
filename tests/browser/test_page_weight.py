"""What a first visit downloads."""

import pytest

from tests.browser.pages import GAME_PAGE, make_game
from tests.browser.set_up import make_online_game, name_player
from tests.languages.reading import TRANSLATED

BUDGET_BYTES = 200_000


def heaviest_language(server):
    """English needs no catalogue, so it is the lightest."""
    catalogues = server.data_dir / "static/catalogues"
    return max(TRANSLATED, key=lambda language: (catalogues / f"{language}.js.gz").stat().st_size)


@pytest.mark.parametrize("which", ["game page", "play page", "online play page", "days play page"])
def test_a_first_visit_is_light_and_asks_no_third_party(new_visitor, server, which):
    language = heaviest_language(server)
    page = new_visitor(locale=language)
    if which == "game page":
        address = GAME_PAGE
    elif which == "play page":
        address = f"/play/{make_game(page, 'Play the computer')}/"
    else:
        opponent = new_visitor()
        for player in page, opponent:
            name_player(player)
        clock = "3d" if which == "days play page" else "5+3"
        address = f"/play/{make_online_game(page, opponent, clock)}/"
    page.goto(address, wait_until="networkidle")
    loaded = page.evaluate(
        """performance.getEntries().filter((entry) => "transferSize" in entry)
            .map((entry) => [entry.name, entry.transferSize])"""
    )
    assert page.locator("html").get_attribute("lang") == language
    assert any(name.endswith(".woff2") and size > 20_000 for name, size in loaded)
    assert all(name.startswith(server.url) for name, _ in loaded)
    weight = sum(size for _, size in loaded)
    print(f"The {which} loads {weight} bytes in {language}")
    assert weight <= BUDGET_BYTES
