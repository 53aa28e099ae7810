"""Walks the site in the pseudo-language, where any word in Latin letters is an unmarked text.

The same walk measures every text's contrast in both themes.
"""

import re
from urllib.parse import urlsplit

import pytest
from django.urls import URLResolver, get_resolver, resolve

from tests.browser import tour
from tests.browser.alerts_pages import give_push
from tests.browser.contrast import Contrast
from tests.browser.pages import DESKTOP
from tests.languages.pseudo import LANGUAGE, pseudo_site
from tests.push_mock import PushService

#: Routes that show no text of the site's own. Every other one has to be visited.
NOT_PAGES = re.compile(
    r"^admin/|^api/|^accounts/download/|^lobby/answer/"
    r"|(csrf-token|export|upload|unsent|stock|dismiss|outbox/player)/$"
    r"|\.(csv|ico|js|png|svg|txt|webmanifest|xml)$"
)
#: What is the same in every language: names, notation, addresses and their parameters, and codes.
NOT_WORDS = re.compile(
    r"Neon Game Cave|board-cell|UTN|CodinGame|ultimattt|(http://|uttt\.ai)\S*|ee ea ai ie"
    r"|\b[A-Z\d]{3}-[A-Z\d]{3}\b|\b[A-Z\d]{4}(-[A-Z\d]{4}){4}\b|“mode”|/tournaments/"
    r"|\S*/card/"
    r"|^[A-Z2-7]{4}$|^Chrome · \w+$"
    r"|^cave_[\da-f]{64}$|^CAVE_BOT_TOKEN=.*"
    r'|(\$env:CAVE_BOT_TOKEN=")?YOUR_TOKEN|\b(bot|client)\.py|pip install websockets'
    r"|\[Date |English|Deutsch|Español|Português \(Brasil\)"
)

#: Reports each text as it appears, so that toasts and passing states are seen too.
WATCH_TEXTS = """
const attributes = ["aria-label", "aria-valuetext", "title", "placeholder", "alt"];
attributes.push("data-empty", "data-empty-presets"); // the stylesheets show these
const seen = new Set();
function look(changes) {
    const texts = [];
    const read = (node) => {
        if (node.localName === "script" || node.parentNode?.localName === "script") return;
        if (node.parentElement?.matches(".listing pre")) return; // programs and commands
        if (node.nodeType === Node.TEXT_NODE) texts.push(node.data.replace(/<[^>]*>/g, ""));
        if (node.nodeType !== Node.ELEMENT_NODE) return;
        texts.push(...attributes.map((name) => node.getAttribute(name)));
        if (node.matches("[name=description], [property$=title]")) texts.push(node.content);
    };
    const readAll = (node) => { read(node); node.childNodes.forEach(readAll); };
    for (const { target, addedNodes } of changes) {
        read(target);
        addedNodes.forEach(readAll);
    }
    const fresh = [...new Set(texts)].filter((text) => text && !seen.has(text));
    for (const text of fresh) seen.add(text);
    if (fresh.length) reportTexts(fresh);
}
new MutationObserver(look).observe(document, {
    subtree: true, childList: true, characterData: true, attributeFilter: attributes,
});
"""


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        yield from (
            routes(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]
        )


@pytest.fixture
def push_service():
    with PushService() as mock:
        yield mock


@pytest.fixture
def site(tmp_path, push_service):
    google = {"GOOGLE_CLIENT_ID": "id", "GOOGLE_CLIENT_SECRET": "secret"}
    services = google | {"MOCK_PUSH_URL": push_service.url, "no_proxy": "127.0.0.1"}
    # With one game an import, an export comes in parts.
    with pseudo_site(tmp_path, CAVE_LIMIT_IMPORT_GAMES="1", **services) as running:
        yield running


def test_every_text_of_every_page_is_marked(new_visitor, site, push_service, expected_errors):
    expected_errors.append("Failed to load resource: the server responded with a status of 4")
    texts, paths, contrast = set(), set(), Contrast()
    pages = [new_visitor(DESKTOP, site=site, locale=LANGUAGE) for _ in range(3)]
    first, second, third = pages
    for page in pages:
        page.expose_function("reportTexts", texts.update)
        page.add_init_script(WATCH_TEXTS)
        contrast.watch(page)
        page.on("request", lambda request: paths.add(urlsplit(request.url).path))

    tour.read_the_guides(first)
    tour.play_alone(first)
    tour.win_alone(first, site)
    tour.play_offline(first)
    tour.study(first)
    tour.tidy_the_history(first)
    tour.train(first)
    tour.meet_online(first, second)
    tour.play_apart(first, second)
    tour.hold_a_tournament(first, second, site)
    texts.update(tour.get_notified(third, second, give_push(third, push_service)))
    tour.keep_an_account(first, third)
    tour.sign_in_in_two_steps(first)
    first.goto("/")  # by now every report has arrived
    second.close()  # before the site stops under its game

    names = "|".join(name for (name,) in site.sql("SELECT name FROM games_player"))
    words = (re.sub(names, "", NOT_WORDS.sub("", text)) for text in texts)
    assert len(texts) > 1000
    unmarked = sorted(text.strip() for text in words if re.search("[A-Za-z]{2}", text))
    assert not unmarked, "\n".join(unmarked)

    assert len(contrast.measured) > 100
    assert not contrast.faults, "\n".join(contrast.faults)

    visited = {resolve(path).route for path in paths if not re.match("/static/|/nowhere/", path)}
    unvisited = set(routes(get_resolver().url_patterns)) - visited
    assert [route for route in unvisited if not NOT_PAGES.search(route)] == []
