"""Which language a visitor gets, and the addresses that name one."""

import io
import json
import re
from xml.etree import ElementTree

import pytest
from django.test import Client
from django.utils import translation
from django.utils.timezone import now
from PIL import Image

from accounts.recovery.actions import make_code
from games.base.translation import fill, in_language
from games.engine.records import RecordError, read_records
from games.models import Player
from tests.accounts.factories import sign_in, sign_up
from tests.accounts.test_recovery import recover
from tests.factories import same_device_game
from tests.languages.reading import TRANSLATED, said
from tests.lobby.tournaments.factories import waiting

pytestmark = pytest.mark.django_db

GAME_PAGE = "/games/ultimate-tic-tac-toe/"
SITE = "http://testserver"


def browser(accepts):
    return Client(headers={"Accept-Language": accepts, "Accept": "text/html"})


def language_of(response):
    (language,) = re.findall(r'<html lang="([^"]+)"', response.text)
    assert response["Content-Language"] == language
    return language


def pick(client, language, **fields):
    return client.post("/language/", {"language": language, **fields})


@pytest.mark.parametrize(
    ("accepts", "language"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("es-419", "es"),
        ("pt-BR", "pt-br"),
        ("pt", "pt-br"),
        ("zh-CN,zh;q=0.9", "zh-hans"),
        ("ar-EG", "ar"),
        ("fr,es;q=0.5", "es"),
        ("en-GB,de;q=0.9", "en"),
        ("fr", "en"),
    ],
)
def test_the_language_follows_the_browser(accepts, language):
    page = browser(accepts).get("/")
    assert language_of(page) == language
    assert said(language, "Play the computer") in page.text
    loaded = re.findall(r"/static/catalogues/(.+?)\.js", page.text)
    assert loaded == ([] if language == "en" else [language, f"{language}-study"])


def test_the_picker_names_each_language_in_itself():
    page = browser("ar").get("/language/").text
    assert re.findall(r'lang="(en|de)">(\w+)<', page) == [("en", "English"), ("de", "Deutsch")]


def test_a_pick_lasts_until_the_browser_is_followed_again():
    client = browser("de")
    assert pick(client, "es").cookies["django_language"]["max-age"] == 365 * 24 * 60 * 60
    assert language_of(client.get("/")) == "es"
    pick(client, "")
    assert language_of(client.get("/")) == "de"
    assert not Player.objects.exists()


@pytest.mark.parametrize("fields", [{}, {"language": "fr"}, {"language": "../de"}])
def test_a_language_that_the_site_lacks_is_refused_and_the_pick_stays(fields):
    client = browser("de")
    pick(client, "en")
    refusal = client.post("/language/", fields)
    assert (refusal.status_code, "does not have that language" in refusal.text) == (400, True)
    assert language_of(client.get("/")) == "en"


@pytest.mark.parametrize(
    ("came_from", "goes_to"),
    [
        (f"{SITE}/analysis/?moves=e5", f"{SITE}/analysis/?moves=e5"),
        (f"{SITE}/de{GAME_PAGE}", GAME_PAGE),
        ("https://elsewhere.example/", "/"),
        ("", "/"),
    ],
)
def test_the_picker_goes_back_to_the_page_that_led_to_it(client, came_from, goes_to):
    assert client.get("/language/", headers={"Referer": came_from}).context["next"] == goes_to
    assert pick(client, "es", next=came_from).url == goes_to


@pytest.mark.parametrize("picks_first", [True, False])
def test_an_account_has_its_language_on_every_device(picks_first):
    phone, laptop = browser("en"), browser("de")
    if picks_first:
        pick(phone, "es")
    sign_up(phone)
    if not picks_first:
        pick(phone, "es")
    pick(laptop, "ar")
    sign_in(laptop, Player.objects.get())
    assert language_of(laptop.get("/")) == "es"
    pick(laptop, "zh-hans")
    assert language_of(phone.get("/")) == "zh-hans"
    assert (
        json.loads(phone.get("/accounts/download/").getvalue())["player"]["language"] == "zh-hans"
    )


def test_notifications_change_language_with_the_site():
    client = browser("de")
    sign_up(client)
    device = Player.objects.get().push_subscriptions.create(language="de", created_at=now())
    for picked, language in ("es", "es"), ("", "de"):
        pick(client, picked)
        device.refresh_from_db()
        assert device.language == language


@pytest.mark.parametrize("language", ["en", *TRANSLATED])
def test_the_game_page_has_an_address_in_each_language(language):
    client = browser("es")
    pick(client, "de")
    page = client.get(f"/{language}{GAME_PAGE}")
    assert language_of(page) == language
    assert f'rel="canonical" href="{SITE}/{language}{GAME_PAGE}"' in page.text
    alternates = {code: f"{SITE}/{code}{GAME_PAGE}" for code in ["en", *TRANSLATED]}
    alternates["x-default"] = SITE + GAME_PAGE
    assert dict(re.findall(r'hreflang="(.+?)" href="(.+?)"', page.text)) == alternates
    assert language_of(client.get("/", headers={"Referer": alternates[language]})) == "de"

    sitemap = ElementTree.fromstring(client.get("/sitemap.xml").content)
    (entry,) = (url for url in sitemap if url.findtext("{*}loc") == alternates[language])
    links = {link.get("hreflang"): link.get("href") for link in entry.iterfind("{*}link")}
    assert links == alternates


def test_no_other_language_has_an_address(client):
    assert client.get(f"/fr{GAME_PAGE}").status_code == 404


def test_going_on_from_a_languages_address_keeps_it_for_the_visit():
    client = browser("en")
    client.get(f"/de{GAME_PAGE}")
    assert language_of(client.get("/learn/")) == "en"
    onward = client.get("/learn/", headers={"Referer": f"{SITE}/de{GAME_PAGE}"})
    assert (language_of(onward), onward.cookies["django_language"]["max-age"]) == ("de", "")
    assert language_of(client.get("/")) == "de"


@pytest.mark.parametrize("language", TRANSLATED)
@pytest.mark.parametrize("password", ["x", "password", "my-login1"])
def test_a_weak_password_is_refused_in_the_visitors_language(language, password):
    (error,) = re.findall(r'role="alert">(.+)<', sign_up(browser(language), password=password).text)
    assert "password" not in error


def test_the_admin_stays_in_english():
    assert browser("de").get("/admin/login/")["Content-Language"] == "en"


def test_an_offline_page_is_in_the_language_that_its_worker_names():
    assert 'lang="es"' in browser("de").get("/offline/home/?language=es").text
    assert 'lang="de"' in browser("de").get("/offline/home/").text


@pytest.mark.parametrize("language", ["en", *TRANSLATED])
def test_a_links_picture_has_words_only_where_the_typeface_has_the_letters(language):
    page = browser(language).get(same_device_game().get_absolute_url())
    (address,) = re.findall(r'og:image" content="(.+?)"', page.text)
    picture = Image.open(io.BytesIO(browser("ar").get(address).content))
    words, margin = (picture.crop((left, 0, left + 35, 630)) for left in (900, 1165))
    assert (words.getcolors(1) is None) == (language not in {"ar", "zh-hans"})
    assert margin.getcolors(1)


def test_an_address_in_an_arabic_sentence_can_be_copied():
    page = browser("ar").get(f"{waiting().get_absolute_url()}projector/").text
    assert "<bdi>testserver<wbr>/tournaments/</bdi>" in page


def test_a_limit_is_written_as_the_language_writes_numbers():
    with pytest.raises(RecordError) as refusal:
        read_records('[Result "*"]\n1. e5\n\n' * 1001)
    assert "höchstens 1.000." in in_language(fill(refusal.value.args[0]), "de")


def in_spanish(text):
    with translation.override("es"):
        return translation.gettext(text)


@pytest.fixture
def spanish_account():
    phone = browser("en")
    sign_up(phone)
    pick(phone, "es")
    return Player.objects.get()


def flash_after(client, answer):
    return str(list(client.get(answer.url).context["messages"])[-1])


def test_signing_in_and_out_is_told_in_the_language_of_the_next_page(spanish_account):
    laptop = browser("en")
    welcome = in_spanish("Signed in as %(name)s.") % {"name": spanish_account.name}
    assert flash_after(laptop, sign_in(laptop, spanish_account)) == welcome
    assert not welcome.startswith("Signed")
    assert flash_after(laptop, laptop.post("/accounts/logout/")).startswith("Signed out.")


def test_so_are_a_recovery_and_a_deletion(spanish_account):
    laptop, code = browser("en"), make_code(spanish_account.user, now())
    changed = in_spanish("Your password is changed, and your other devices are signed out.")
    assert flash_after(laptop, recover(laptop, code, "my-login")) == changed
    deletion = laptop.post("/accounts/delete/", {"name": spanish_account.name})
    assert flash_after(laptop, deletion).startswith("Your data has been deleted.")


def test_a_message_on_the_way_to_a_page_with_its_own_language_is_in_that():
    client = browser("en")
    told = flash_after(client, sign_up(client, next="/es/games/ultimate-tic-tac-toe/"))
    assert told == in_spanish("Signed in as %(name)s.") % {"name": Player.objects.get().name}
