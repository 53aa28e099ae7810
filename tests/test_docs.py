"""The README, the changelog and the manual, held to the code that they describe."""

import doctest
import re
from importlib import import_module
from importlib.util import find_spec
from typing import get_args

import pytest
from django.conf import settings

from cave import __version__
from games.base.limits import Limit
from games.base.refusals import Refusal
from games.play import protocol as game
from games.play.device_game import DeviceGame
from lobby import protocol as lobby
from tests.server import PROJECT

README, CHANGELOG = PROJECT / "README.md", PROJECT / "CHANGELOG.md"
MANUAL = sorted((PROJECT / "docs").rglob("*.md"))
SOURCE_FOLDERS = "accounts", "cave", "deploy", "games", "lobby", "templates", "tests", "tools"


def read(page):
    return (PROJECT / "docs" / page).read_text()


def found_in(pages, pattern):
    """Each match with its page. A pattern that finds nothing would check nothing."""
    found = [(page, match) for page in pages for match in re.findall(pattern, page.read_text())]
    assert found, pattern
    return found


def sources(folders, suffixes):
    paths = (path for folder in folders for path in (PROJECT / folder).rglob("*"))
    return [path for path in paths if path.suffix in suffixes]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_python_example_runs():
    results = doctest.testfile(str(PROJECT / "docs/building/python.md"), module_relative=False)
    assert results.attempted
    assert not results.failed


def test_every_link_leads_to_a_file_and_its_heading():
    for page, link in found_in([README, CHANGELOG, *MANUAL], r"\]\((?!http)([^)]+)\)"):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), f"{page.name} links to {link}"
        assert not anchor or anchor in anchors(target), f"{page.name} links to {link}"


def test_the_readme_links_to_every_page():
    linked = {PROJECT / link for _, link in found_in([README], r"\]\((docs/[^)#]+\.md)")}
    assert linked == set(MANUAL)


def test_every_source_path_in_the_docs_exists():
    pattern = rf"(?<![\w/])(?:{'|'.join(SOURCE_FOLDERS)})/[\w./-]*[\w/]"
    for page, path in found_in([README, *MANUAL], pattern):
        assert (PROJECT / path).exists(), f"{page.name} names {path}"


def test_every_module_in_the_docs_exists():
    for page, module in found_in(MANUAL, r"\b(?:games|tools)(?:\.[a-z_]+)+"):
        assert find_spec(module), f"{page.name} names {module}"


def test_every_make_target_in_the_docs_exists():
    targets = re.findall(r"^([a-z-]+):", (PROJECT / "Makefile").read_text(), re.MULTILINE)
    for page, target in found_in([README, CHANGELOG, *MANUAL], r"(?m)(?:^|`)make ([a-z-]+)"):
        assert target in targets, f"{page.name} names make {target}"


def test_every_page_that_the_code_names_exists():
    code = sources(SOURCE_FOLDERS, {".py", ".js", ".po", ".yaml"})
    for path, page in found_in(code, r"\bdocs/[\w/-]+\.md"):
        assert (PROJECT / page).exists(), f"{path} names {page}"


def test_the_changelog_opens_with_this_version():
    assert re.findall(r"^## (\S+)", CHANGELOG.read_text(), re.MULTILINE)[0] == __version__


def test_the_settings_page_has_every_variable_and_no_other():
    in_code = found_in(
        sources(["cave"], {".py"}), r'"((?:CAVE|GOOGLE)_[A-Z_]+[A-Z]|(?:DATABASE|REDIS)_URL)"'
    )
    deployed = [PROJECT / "deploy/Caddyfile", PROJECT / "deploy/compose.yaml"]
    used = {name for _, name in in_code + found_in(deployed, r"(?:\$\{|\{\$)([A-Z_]+)")}
    variables, _ = read("running/settings.md").split("## Limits")
    assert set(re.findall(r"`([A-Z]+_[A-Z_]+)`", variables)) == used


def test_every_limit_is_documented_with_its_default():
    import_module(settings.ROOT_URLCONF), import_module("cave.routing")  # they load every feature
    import_module("cave.server.uploads"), import_module("cave.jobs")
    page = read("running/settings.md")
    rows = re.findall(r"^\| `([A-Z_0-9]+)` \| ([\d,]+) \|", page, re.MULTILINE)
    documented = {name: int(most.replace(",", "")) for name, most in rows}
    assert documented == {name: limit.default for name, limit in Limit.declared.items()}


def test_every_refusal_is_documented_with_its_status():
    rows = re.findall(r"^\| `([a-z-]+)` \| (\d{3}) \|", read("building/refusals.md"), re.MULTILINE)
    assert sorted(rows) == sorted((kind.code, str(kind.status.value)) for kind in Refusal)


GAME_ANSWERS = game.Welcome, game.Snapshot, game.Seat, game.Suggestion, game.Named
LOBBY_ANSWERS = lobby.State, lobby.ChatLineView, lobby.Roster, lobby.Offers, lobby.Done


@pytest.mark.parametrize(
    ("page", "messages"),
    [
        ("building/game-socket.md", (*get_args(game.Request), *GAME_ANSWERS, game.RefusedInGame)),
        ("building/lobby-socket.md", (*get_args(lobby.Request), *LOBBY_ANSWERS)),
        ("building/upload.md", (DeviceGame,)),
    ],
)
def test_every_message_is_documented_with_its_fields(page, messages):
    documented = set(re.findall(r"`([a-z_-]+)`", read(page)))
    for message in messages:
        names = {message.__struct_config__.tag, *message.__struct_fields__} - {None}
        assert names <= documented, f"{page} lacks part of {message.__name__}"
