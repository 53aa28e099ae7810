"""What every release handed out, as a download or a record, agrees with today's site."""

import json

import pytest

from tests.upgrade.comparing import differences
from tests.upgrade.releases import RELEASES

each_release = pytest.mark.parametrize("release", RELEASES, ids=str)
DOWNLOADS = [(release, name) for release in RELEASES for name in release.downloads]


@pytest.mark.parametrize(("release", "name"), DOWNLOADS, ids=str)
def test_an_old_session_downloads_all_that_it_did(site, release, name):
    old = json.loads(site.recorded(release.downloads[name]))
    del old["player"]["last_visit"]  # downloading is a visit
    # A solo rating must keep its value. How the site accounts for each game is its own affair.
    if solo := old.get("solo_rating"):
        old["solo_rating"] = {fact: solo[fact] for fact in ("rating", "games", "peak")}
    for game in old["games"]:
        game.pop("solo", None)
    assert differences(old, site.first_downloads[name]) == []


@each_release
def test_an_exported_record_is_imported(site, release):
    visitor = site.stranger()
    visitor.post("/import/", text=release.read("rated-game.uttt"))
    expected = {
        "x": {"name": "Quiet Otter"},
        "o": {"name": "Brisk Heron"},
        "moves": "e5 e1 a5 e9 i5",
        "result": "x",
    }
    assert differences([expected], visitor.download()["games"]) == []


@each_release
def test_the_same_game_is_exported_with_every_line_that_it_had(site, release):
    game = release.landmarks["games"][release.exported_game]
    exported = site.stranger().read(f"/play/{game}/export/").splitlines()
    moved_on = "[Date ", "[UTCTime "  # with the rest of the dump's times
    old = release.read("rated-game.uttt").splitlines()
    assert [line for line in old if line not in exported and not line.startswith(moved_on)] == []
