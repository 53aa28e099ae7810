"""What a first visit downloads."""

import pytest

from tests.browser.pages import GAME_PAGE, start_game
from tests.languages.reading import TRANSLATED

BUDGET_BYTES = 200_000


@pytest.mark.parametrize("which", ["game page", "play page", "online play page", "days play page"])
def test_a_first_visit_is_light_and_asks_no_third_party(page, server, meet, which):
    if which == "online play page":
        page, _ = meet()
    elif which == "days play page":
        page, _ = meet(clock="3 days")
    else:
        start_game(page, "Play the computer")
    address = GAME_PAGE if which == "game page" else page.url
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.setCacheDisabled", {"cacheDisabled": True})
    weights = {}
    for language in "en", *TRANSLATED:
        page.context.add_cookies(
            [{"name": "django_language", "value": language, "url": server.url}]
        )
        page.goto(address, wait_until="networkidle")
        loaded = page.evaluate(
            """performance.getEntries().filter((entry) => "transferSize" in entry)
                .map((entry) => [entry.name, entry.transferSize])"""
        )
        assert page.locator("html").get_attribute("lang") == language
        assert any(name.endswith(".woff2") and size > 20_000 for name, size in loaded)
        assert all(name.startswith(server.url) for name, _ in loaded)
        weights[language] = sum(size for _, size in loaded)
    print(f"The {which} loads these bytes: {weights}")
    assert max(weights.values()) <= BUDGET_BYTES, weights
