"""Real programs on a real site: the guide's, as it prints them, and some that misbehave."""

import asyncio
import html
import os
import re
import subprocess
import sys
from contextlib import aclosing, contextmanager
from pathlib import Path

import psutil
import pytest

from games.engine import Position
from tests.server import PROJECT, Server
from tests.services import free_port, wait_until
from tests.visitor import Visitor

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("bots")]

_NEW_OWNER = """
from tests.factories import bot, client_of
made = bot("Placeholder")
print(client_of(made.owner).cookies["sessionid"].value)
made.delete()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    limits = {"CAVE_LIMIT_LADDER_GAMES_A_MINUTE_BESIDE_PEOPLE": "60", "CAVE_LIMIT_BOTS": "10"}
    with Server(tmp_path_factory.mktemp("site"), **limits) as server:
        session = server.shell(_NEW_OWNER).strip()
        server.owner = Visitor.returning(server.url, session)
        page = Visitor(server.url).fetch("/bots/write/").body.decode()
        listings = re.findall(r'<pre id="([\w-]+)"[^>]*>(.*?)</pre>', page, re.DOTALL)
        server.printed = {name: html.unescape(text) for name, text in listings}
        yield server


def new_bot(site, name):
    """Its id and its token."""
    page = site.owner.submit("/bots/", {"name": name}).body.decode()
    ((bot_id,),) = site.sql("SELECT id FROM games_player WHERE name = ?", name)
    return bot_id, re.search(r'data-token="([^"]+)"', page)[1]


@contextmanager
def typed(line, folder):
    """Run a line as its reader would, in a shell that has `cave` and `python`."""
    cave = folder / "bin" / "cave"
    cave.parent.mkdir(exist_ok=True)
    cave.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{PROJECT / "manage.py"}" "$@"\n')
    cave.chmod(0o755)
    path = os.pathsep.join(map(str, (cave.parent, Path(sys.executable).parent, os.defpath)))
    environment = {"PATH": path, "CAVE_DATA_DIR": str(folder / "data"), "PYTHONUNBUFFERED": "1"}
    with (folder / "output").open("w") as output:
        process = subprocess.Popen(
            f"exec env {line}",
            shell=True,
            cwd=folder,
            env=environment,
            stdout=output,
            stderr=output,
        )
    process.said = (folder / "output").read_text
    with process:
        try:
            yield process
        finally:
            process.kill()
    assert "Traceback" not in process.said(), process.said()
    assert not (folder / "data").exists()


async def until(condition):
    return await asyncio.to_thread(wait_until, condition, 60)


async def challenge(guest, bot_id, variant="most-boards"):
    """The id of the game in which the guest is X, or None if the bot declines."""
    async with aclosing(await guest.lobby()) as lobby:
        terms = {"variant": variant, "side": "x"}
        made = await lobby.do("challenge", player=bot_id, terms=terms)
        await lobby.send("sync")
        while True:
            for one in (await lobby.next("state"))["challenges"]:
                if one["id"] == made and one["outcome"]:
                    return one["game"]


async def play_on(table, turns=81):
    """The guest, as X, takes the first legal move each time."""
    for _ in range(turns):
        if table.game["reason"]:
            break
        moves = table.game["moves"]
        if len(moves) % 2 == 0:
            move = Position(table.game["variant"]).play(*moves).legal_moves[0]
            await table.send("move", move=str(move), ply=len(moves))
        due = len(moves) // 2 * 2 + 2
        table.game = await table.next(
            "snapshot", lambda game, due=due: game["reason"] or len(game["moves"]) == due
        )
    return table.game


def ladder_games(site, bot_id):
    return site.sql(
        "SELECT reason FROM games_game WHERE is_ladder AND reason != '' AND ? IN (x_id, o_id)",
        bot_id,
    )


def test_the_guides_bot_plays_the_guides_match(site, tmp_path):
    assert len(site.printed["bot"].splitlines()) == 10
    (tmp_path / "bot.py").write_text(site.printed["bot"])
    with typed(site.printed["match"], tmp_path) as match:
        assert match.wait(120) == 0
    assert "forfeit" not in match.said().lower()
    assert (tmp_path / "games.txt").read_text().count("[Result ") == 10


async def test_the_guides_bot_meets_a_guest_and_is_rated_through_a_restart(site, tmp_path):
    bot_id, token = new_bot(site, "Ten lines")
    (tmp_path / "bot.py").write_text(site.printed["bot"])
    guest = await Visitor.guest(site.url)
    with typed(site.printed["connect"].replace("YOUR_TOKEN", token), tmp_path) as cave:
        await until(lambda: "is online" in cave.said())
        assert await challenge(guest, bot_id, "standard") is None
        game_id = await challenge(guest, bot_id)
        async with aclosing(await guest.table(game_id)) as table:
            await play_on(table, turns=3)
            await table.send("offer", kind="takeback")
            await table.next("snapshot", lambda snapshot: snapshot["offer_declined_by"])
            await asyncio.to_thread(site.stop)
        await asyncio.to_thread(site.start)
        async with aclosing(await guest.table(game_id)) as table:
            game = await play_on(table)
            assert (game["reason"] in ("line", "count"), game["rated"]) == (True, False)
            await table.send("offer", kind="rematch")
            rematch = (await table.next("snapshot", lambda game: game["rematch"]))["rematch"]
        async with aclosing(await guest.table(rematch)) as table:
            await table.send("abort")

        rated_before = cave.said().count("now rated")
        await until(lambda: cave.said().count("now rated") > rated_before)
        assert {reason for (reason,) in ladder_games(site, bot_id)} <= {"line", "count"}
        assert "Ten lines" in guest.fetch("/bots/").body.decode()

        site.owner.submit("/bots/", {"do": "revoke", "bot": bot_id})
        assert await asyncio.to_thread(cave.wait, 60) == 1
    assert cave.said().endswith("That token is wrong, or has been revoked.\n")


async def test_the_guides_client_plays_the_ladder_and_a_guest_through_a_restart(site, tmp_path):
    bot_id, token = new_bot(site, "One file")
    (tmp_path / "client.py").write_text(site.printed["client"])
    guest = await Visitor.guest(site.url)
    with typed(site.printed["run-client"].replace("YOUR_TOKEN", token), tmp_path) as client:
        (reason,), *_ = await until(lambda: ladder_games(site, bot_id))
        assert reason in ("line", "no-line")
        game_id = await challenge(guest, bot_id)
        async with aclosing(await guest.table(game_id)) as table:
            await play_on(table, turns=3)
            await asyncio.to_thread(site.stop)
        await asyncio.to_thread(site.start)
        async with aclosing(await guest.table(game_id)) as table:
            assert (await play_on(table))["reason"] in ("line", "count")
        site.owner.submit("/bots/", {"do": "revoke", "bot": bot_id})
        assert await asyncio.to_thread(client.wait, 60) == 1
    assert client.said().endswith("That token is wrong, or has been revoked.\n")


BADLY = """
import os, sys
fault = open("fault").read()
print("my last words", os.environ.get("CAVE_BOT_TOKEN"), file=sys.stderr)
while True:
    input()
    moves = [input() for _ in range(int(input()))]
    if fault == "hang":
        open("pid", "w").write(str(os.getpid()))
        while True: pass
    while fault == "flood":
        print("x" * 10_000, end="")
    print({"rubbish": "\\x1b[2J?", "twice": f"{moves[0]}\\n{moves[0]}"}[fault], flush=True)
"""


async def test_a_program_that_misbehaves_loses_its_game_and_keeps_nobody_waiting(site, tmp_path):
    bot_id, token = new_bot(site, "Badly")
    (tmp_path / "bot.py").write_text(BADLY)
    guest = await Visitor.guest(site.url)
    line = site.printed["connect"].replace("YOUR_TOKEN", token).replace(" --ladder", "")
    with typed(line, tmp_path) as cave:
        await until(lambda: "is online" in cave.said())
        (tmp_path / "fault").write_text("hang")
        async with aclosing(await guest.table(await challenge(guest, bot_id))) as table:
            await table.send("move", move="e5", ply=0)
            pid = int(await until(lambda: (tmp_path / "pid").read_text()))
            await table.send("resign")
        await until(lambda: not psutil.pid_exists(pid))

        for fault, reason in ("rubbish", "aborted"), ("flood", "aborted"), ("twice", "resignation"):
            (tmp_path / "fault").write_text(fault)
            async with aclosing(await guest.table(await challenge(guest, bot_id))) as table:
                assert (await play_on(table))["reason"] == reason
        assert await asyncio.to_thread(cave.wait, 60) == 1
    offences = re.findall(r"forfeits by ([\w ]+):", cave.said())
    assert offences == ["unreadable output", "flood of output", "output out of turn"]
    assert cave.said().count("my last words None") == 3
    assert "forfeited 3 games in a row" in cave.said()
    assert "\x1b" not in cave.said()
    assert not ladder_games(site, bot_id)


async def test_a_bot_that_is_stopped_resigns(site, tmp_path):
    bot_id, token = new_bot(site, "Stopped")
    guest = await Visitor.guest(site.url)
    with typed(
        f"CAVE_BOT_TOKEN={token} cave bot --site {site.url}/lobby/ random", tmp_path
    ) as cave:
        await until(lambda: "is online" in cave.said())
        async with aclosing(await guest.table(await challenge(guest, bot_id, "standard"))) as table:
            await play_on(table, turns=1)
            cave.terminate()
            assert (await table.next("snapshot", lambda game: game["reason"]))["result"] == "x"
        assert await asyncio.to_thread(cave.wait, 60) == 0


@pytest.mark.parametrize(
    ("line", "status", "advice"),
    [
        ("cave bot --site {url} random", 2, "set CAVE_BOT_TOKEN"),
        ("CAVE_BOT_TOKEN=a cave bot --site {url} random", 1, "That token is wrong"),
        ("CAVE_BOT_TOKEN=a cave bot --site example random", 2, "write the whole address"),
        ("CAVE_BOT_TOKEN=a cave bot --site http://127.0.0.1:{free} random", 1, "No site answers"),
        (
            "CAVE_BOT_TOKEN=a cave bot --site {url} --variant standard codingame:sh",
            2,
            "does not play",
        ),
    ],
)
def test_a_wrong_command_says_what_to_change(site, tmp_path, line, status, advice):
    with typed(line.format(url=site.url, free=free_port()), tmp_path) as cave:
        assert cave.wait(60) == status
    assert advice in cave.said()
