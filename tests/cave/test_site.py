import re

import pytest
from django.contrib.staticfiles import finders
from django.test import Client

from cave import __version__
from cave.cli import main
from cave.errors import server_error

pytestmark = pytest.mark.django_db


def test_every_page_in_the_sitemap_exists_and_may_be_indexed(client):
    assert "Sitemap: http://testserver/sitemap.xml" in client.get("/robots.txt").text
    paths = re.findall(r"<loc>http://testserver(.*?)</loc>", client.get("/sitemap.xml").text)
    assert {"/games/ultimate-tic-tac-toe/", "/leaderboards/", "/privacy/"} <= set(paths)
    for path in paths:
        response = client.get(path)
        assert response.status_code == 200
        assert "noindex" not in response.text


def test_pages_carry_a_strict_policy_and_stay_out_of_shared_caches(client):
    headers = client.get("/").headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert "private" in headers["Cache-Control"]


def test_a_form_without_its_token_gets_our_own_page():
    response = Client(enforce_csrf_checks=True).post("/play/")
    assert response.status_code == 403
    assert "That form has expired" in response.text


def test_an_unknown_host_is_told_what_to_set(client):
    response = client.get("/", headers={"host": "elsewhere.example"})
    assert response.status_code == 400
    assert "CAVE_ALLOWED_HOSTS" in response.text


def test_the_error_page_needs_no_database(rf, django_assert_num_queries):
    with django_assert_num_queries(0):
        response = server_error(rf.get("/"))
    assert response.status_code == 500
    assert "Your games are saved" in response.text


def test_the_favicon_leads_to_an_icon(client):
    address = client.get("/favicon.ico").url
    assert finders.find(address.removeprefix("/static/")).endswith(".png")


def test_a_script_can_fetch_a_token_that_its_posts_are_accepted_with():
    client = Client(enforce_csrf_checks=True)
    assert client.post("/outbox/player/").status_code == 403
    token = client.get("/csrf-token/").json()["token"]
    assert client.post("/outbox/player/", headers={"X-CSRFToken": token}).status_code == 200


@pytest.mark.parametrize("argument", ["--version", "version"])
def test_the_command_gives_the_sites_version(argument, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["cave", argument])
    main()
    assert capsys.readouterr().out == f"Neon Game Cave {__version__}\n"
