"""The strategy guide's pages, and their addresses in each language."""

import re
from urllib.parse import urljoin
from xml.etree import ElementTree

import pytest
from django.utils.html import escape
from pytest_django.asserts import assertContains

from games.base.translation import in_language
from games.models import Player
from games.training.strategy.chapters import CHAPTERS
from tests.languages.reading import TRANSLATED

pytestmark = pytest.mark.django_db

SITE, GUIDE = "http://testserver", "/learn/strategy/"
LANGUAGES = ["en", *TRANSLATED]
PATHS = [GUIDE, *(f"{GUIDE}{slug}/" for slug in CHAPTERS)]


def alternates_of(path):
    return {code: f"{SITE}/{code}{path}" for code in LANGUAGES} | {"x-default": SITE + path}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_page_has_an_address_in_each_language_with_its_own_description(client, language):
    descriptions = set()
    for path in PATHS:
        page = client.get(f"/{language}{path}", headers={"Accept-Language": "es"})
        assert page["Content-Language"] == language
        assert f'rel="canonical" href="{SITE}/{language}{path}"' in page.text
        assert dict(re.findall(r'hreflang="(.+?)" href="(.+?)"', page.text)) == alternates_of(path)
        assert page.context["section"] == "learn"
        descriptions |= {*re.findall(r'name="description" content="(.+?)"', page.text)}
    assert len(descriptions) == len(PATHS)


def test_the_sitemap_has_every_address_with_its_alternates(client):
    sitemap = ElementTree.fromstring(client.get("/sitemap.xml").content)
    listed = {
        url.findtext("{*}loc"): {
            one.get("hreflang"): one.get("href") for one in url.iterfind("{*}link")
        }
        for url in sitemap
    }
    for path in PATHS:
        assert SITE + path in listed
        assert all(listed[f"{SITE}/{code}{path}"] == alternates_of(path) for code in LANGUAGES)


@pytest.mark.parametrize("chapter", CHAPTERS.values(), ids=CHAPTERS)
def test_a_chapter_is_served_with_its_text_and_diagrams_and_no_notation(client, chapter):
    for language in "en", "de":
        page = client.get(f"/{language}{GUIDE}{chapter.slug}/")
        article = page.text.partition("<article")[2].partition("</article>")[0]
        for point in chapter.points:
            for text in point.title, point.advice, point.diagram.caption:
                assert escape(in_language(text, language)) in article
    for kind in "good", "bad":
        cells = " ".join(getattr(point.diagram, kind) for point in chapter.points).split()
        assert article.count(f'class="outline {kind}"') == len(cells)
    assert not re.search(r"\b[a-i][1-9]\b", re.sub("<.*?>", " ", article))


@pytest.mark.parametrize("prefix", ["", "/ar"])
def test_links_lead_through_every_chapter_and_keep_the_addresses_language(client, prefix):
    contents = prefix + GUIDE
    listed = re.findall(r'class="link-card" href="(.+?)"', client.get(contents).text)
    walked = [urljoin(contents, listed[0])]
    while onward := re.search(r'rel="next" href="(.+?)"', client.get(walked[-1]).text):
        walked.append(urljoin(walked[-1], onward[1]))
    assert walked == [urljoin(contents, link) for link in listed]
    assert walked == [prefix + path for path in PATHS[1:]]
    assertContains(client.get(walked[-1]), 'id="onward" href="/puzzles/"')
    assert not Player.objects.exists()


def test_only_the_chapter_on_the_first_moves_leads_on_to_the_explorer(client):
    card = 'class="link-card" href="/openings/"'
    assert [path for path in PATHS if card in client.get(path).text] == [f"{GUIDE}opening/"]


def test_no_other_chapter_or_language_has_an_address(client):
    for path in f"{GUIDE}luck/", f"/de{GUIDE}luck/", f"/fr{GUIDE}", "/de/learn/":
        assert client.get(path).status_code == 404
    assert client.post(f"/de{GUIDE}").status_code == 405


def test_the_language_picker_leaves_a_languages_address_for_the_same_chapter(client):
    answer = client.post("/language/", {"language": "es", "next": f"{SITE}/de{GUIDE}centre/"})
    assert answer.url == f"{GUIDE}centre/"


def test_going_on_from_a_chapter_keeps_its_language(client):
    headers = {"Referer": f"{SITE}/de{GUIDE}centre/", "Accept": "text/html"}
    assert client.get("/learn/", headers=headers)["Content-Language"] == "de"


@pytest.mark.parametrize(
    ("path", "current"),
    [("/learn/", "/learn/"), ("/offline/learn/", "/learn/"), (GUIDE, GUIDE), (PATHS[1], GUIDE)],
)
def test_the_pages_of_learn_lead_to_each_other(client, path, current):
    (links,) = re.findall(r'learn-pages".*?</nav>', client.get(path).text, re.DOTALL)
    assert re.findall('href="(.+?)"', links) == ["/learn/", GUIDE, "/openings/", "/analysis/"]
    assert re.findall(r'href="(\S+?)" aria-current', links) == [current]
