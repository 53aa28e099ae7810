"""The wheel and a git install: read-only, run from another folder, and with no gettext tools."""

import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import aclosing

import pytest

from games.engine import Position
from tests.languages.reading import said
from tests.server import OBEY_PERMISSIONS, PROJECT, Server
from tests.visitor import Visitor

pytestmark = pytest.mark.services

APPS = ["accounts", "cave", "games", "lobby", "templates"]


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


def as_wheel(source):
    inside_apps = (path for app in APPS for path in (source / app).rglob("*"))
    files = [path.relative_to(source) for path in inside_apps if path.is_file()]
    pip("wheel", "--no-deps", "--wheel-dir", source.parent, source)
    (wheel,) = source.parent.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        shipped = set(archive.namelist())
    wanted = {re.sub("^templates", "cave/templates", path.as_posix()) for path in files}
    assert {name for name in wanted - shipped if not name.endswith(".d.ts")} == set()
    return wheel


def as_repository(source):
    git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in "init --quiet", "add .", "commit --quiet --no-gpg-sign --message=Release":
        subprocess.run([*git, *command.split()], check=True)
    return f"git+{source.as_uri()}"


@pytest.fixture(params=[as_wheel, as_repository])
def installed(request, tmp_path):
    source, packages = tmp_path / "source", tmp_path / "packages"
    for app in APPS:
        shutil.copytree(PROJECT / app, source / app, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "pyproject.toml", "setup.py", "requirements.txt", "README.md", ".gitignore":
        shutil.copy(PROJECT / name, source)
    pip("install", "--no-deps", "--target", packages, request.param(source))
    subprocess.run(["chmod", "-R", "a-w", packages], check=True)
    yield packages
    subprocess.run(["chmod", "-R", "u+w", packages], check=True)


async def test_cave_serve_plays_a_whole_game(installed, tmp_path):
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    command = [*OBEY_PERMISSIONS, installed / "bin" / "cave"]
    environment = {"PYTHONPATH": str(installed), "PATH": ""}
    with Server(elsewhere, project=elsewhere, command=command, **environment) as site:
        player = await Visitor.guest(site.url)
        page = player.fetch("/de/games/ultimate-tic-tac-toe/").body.decode()
        assert said("de", "Play the computer") in page
        for path in ["/service-worker.js", *re.findall(r'"(/static/[^"]+)"', page)]:
            assert player.fetch(path).body
        assert b"random.choice" in player.fetch("/bots/write/").body
        bot = f"codingame:{sys.executable} {installed / 'lobby/bots/examples/bot.py'}"
        assert "2 games" in site.do("match", bot, "random", "--games=2", "--review=0")

        async with aclosing(await player.table(player.start_computer_game(5))) as table:
            game = table.game
            while not game["reason"]:
                ply, position = len(game["moves"]), Position().play(*game["moves"])
                await table.send("move", move=str(position.legal_moves[0]), ply=ply)
                game = await table.next(
                    "snapshot", lambda s, ply=ply: s["reason"] or len(s["moves"]) == ply + 2
                )
    assert game["result"] == "o"
    assert not list(installed.rglob("*.nbi"))
