"""A full site is backed up during a game, destroyed, and restored, on and across the databases."""

import asyncio
import re
import shlex
import shutil
import stat
import sys
from contextlib import aclosing
from types import SimpleNamespace

import psycopg
import pytest

from games.engine import Variant
from tests.operations.contents import add_unusual_rows, contents_of, run_in
from tests.operations.databases import KINDS, new_database
from tests.push_mock import PushService
from tests.recipes.manual import blocks
from tests.server import PROJECT, Server
from tests.services import Redis, free_port, frozen, wait_until
from tests.upgrade.releases import RELEASE_2
from tests.upgrade.site import Person, UpgradedSite
from tests.vectors import random_game
from tests.visitor import Visitor, start_online_game

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("backups")]

MOVES = [str(move) for move in random_game(0, Variant.STANDARD)]
#: It has no push service, so the notifications in the data go nowhere.
OFFLINE = {"DJANGO_SETTINGS_MODULE": "tests.push_settings"}
END_LOCKS = """SELECT pg_terminate_backend(pid, 30000) FROM pg_locks WHERE locktype = 'advisory'
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""


@pytest.fixture(scope="module", params=KINDS)
def lost(request, tmp_path_factory):
    """What remains of a site that was upgraded from the last release, used, and then destroyed."""
    folder, safe = tmp_path_factory.mktemp("lost"), tmp_path_factory.mktemp("safe")
    backups = {"CAVE_BACKUPS_KEPT": "14", "CAVE_BACKUP_DIR": str(safe / "automatic")}
    lost = SimpleNamespace(kind=request.param, live=safe / "live.zip", at_rest=safe / "rest.zip")
    with PushService() as push:
        site = UpgradedSite(RELEASE_2, folder, push, **new_database(lost.kind, request), **backups)
        lost.before_upgrade = contents_of(site)
        with site:
            run_in(site, add_unusual_rows)
            wait_until(lambda: "Backed up to" in site.log.partition("before migrating")[2])
            asyncio.run(back_up_during_a_game(site, lost))
            lost.refusal_while_running = site.refusal("restore", "--no-input", lost.live)
    site.do("backup", lost.at_rest)
    lost.contents = contents_of(site)
    lost.automatic = sorted((safe / "automatic").iterdir())
    shutil.rmtree(folder)
    return lost


async def back_up_during_a_game(site, lost):
    x, o = [await Visitor.guest(site.url) for _ in range(2)]
    lost.game_id = await start_online_game(x, o)
    lost.sessions = [next(c.value for c in v.cookies if c.name == "sessionid") for v in (x, o)]
    one, other = await x.table(lost.game_id), await o.table(lost.game_id)
    async with aclosing(one), aclosing(other):
        await play(one, other, 0)
        backing_up = asyncio.ensure_future(asyncio.to_thread(site.do, "backup", lost.live))
        for ply in range(1, 30):
            await play(one, other, ply)
            await asyncio.wait([backing_up], timeout=0.1)
        await backing_up


async def play(x_table, o_table, ply):
    mover, opponent = (x_table, o_table) if ply % 2 == 0 else (o_table, x_table)
    await mover.send("move", move=MOVES[ply], ply=ply)
    await opponent.see(" ".join(MOVES[: ply + 1]))


@pytest.fixture
def empty(request, tmp_path):
    return lambda kind, **more: Server(tmp_path, **new_database(kind, request), **OFFLINE, **more)


@pytest.mark.parametrize("kind", KINDS)
def test_every_table_and_the_key_match(lost, empty, kind):
    assert [
        field for field, is_used in lost.contents["kinds of field"].items() if not is_used
    ] == []
    site = empty(kind)
    site.do("restore", "--no-input", lost.at_rest)
    assert contents_of(site) == lost.contents

    newest = max(row["id"] for row in lost.contents["tables"]["games_player"])
    make = "print(Player.objects.create(name='New').pk)"
    assert int(site.shell(make)) == newest + 1


@pytest.mark.parametrize("kind", KINDS)
async def test_nobody_is_signed_out_and_the_game_plays_on(lost, empty, kind):
    site = empty(kind)
    site.do("restore", "--no-input", lost.live)
    with site:
        x, o = (Visitor.returning(site.url, key) for key in lost.sessions)
        await play_on(await x.table(lost.game_id), await o.table(lost.game_id))
        for name in "Quiet Otter", "Amber Finch":  # an account and a guest
            person = Person.returning(site.url, RELEASE_2.landmarks["sessions"][name])
            assert person.download()["player"]["name"] == name


async def play_on(x_table, o_table):
    async with aclosing(x_table), aclosing(o_table):
        played = x_table.game["moves"]
        assert played == MOVES[: max(1, len(played))]
        for ply in len(played), len(played) + 1:
            await play(x_table, o_table, ply)


@pytest.mark.services
@pytest.mark.parametrize("lost", ["sqlite"], indirect=True)
async def test_a_site_moves_to_several_processes(lost, empty, tmp_path_factory):
    with Redis() as redis:
        first = empty("postgresql", REDIS_URL=redis.url)
        shared = {name: first.environment[name] for name in ("DATABASE_URL", "REDIS_URL")}
        Server(first.data_dir).do("restore", "--no-input", lost.live)
        (commands,) = blocks("Moving to PostgreSQL", "backups.md")
        commands = re.sub(r"postgres://\S+", shared["DATABASE_URL"], commands)
        cave = f'cave() {{ {shlex.join([sys.executable, str(PROJECT / "manage.py")])} "$@"; }}'
        shell = Server(first.data_dir, first.data_dir, command=["bash", "-ec"])
        moving = shell.run(f"{cave}\n{commands}", typed="yes\n")
        assert moving.returncode == 0, moving.stderr
        with first, Server(first.data_dir, **shared, **OFFLINE) as second:
            x, o = map(Visitor.returning, (first.url, second.url), lost.sessions)
            await play_on(await x.table(lost.game_id), await o.table(lost.game_id))

            elsewhere = Server(tmp_path_factory.mktemp("elsewhere"), **shared)
            restore = "restore", "--no-input", lost.live
            with frozen(first), frozen(second):  # so with no heartbeat
                assert "Stop every process" in elsewhere.refusal(*restore)
            with psycopg.connect(shared["DATABASE_URL"]) as database:  # so with no lock
                database.execute(END_LOCKS)
            assert "Stop every process" in elsewhere.refusal(*restore)
            assert "another secret key" in elsewhere.refusal("backup", "-")
            assert "same CAVE_SECRET_KEY" in elsewhere.refusal("serve", "--port", free_port())
    for command in ["createsuperuser"], ["serve"], restore:
        assert "runs with DATABASE_URL" in Server(first.data_dir).refusal(*command)


def test_the_files_are_private_and_a_running_site_is_not_restored(lost):
    reasons = [file.name.partition("Z-")[2].split("-")[0] for file in lost.automatic]
    assert reasons == ["before", "daily.zip"]
    for file in lost.live, *lost.automatic:
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "Stop every process" in lost.refusal_while_running


def test_an_upgrade_is_rolled_back_and_an_older_backup_is_migrated(lost, empty):
    site, before_upgrade = empty(lost.kind), lost.automatic[0]
    site.do("restore", "--no-input", before_upgrade)
    migrated = contents_of(site)
    assert migrated["table names"] == lost.contents["table names"]
    assert len(migrated["tables"]["games_game"]) == len(lost.before_upgrade["tables"]["games_game"])

    site.do("restore", "--no-input", "--no-migrate", before_upgrade)
    assert contents_of(site) == lost.before_upgrade
    assert "Run `cave migrate`" in site.refusal("createsuperuser")


def test_this_release_rolls_back_the_next(lost, empty):
    site = empty(lost.kind, CAVE_BACKUPS_KEPT="14")
    site.do("restore", "--no-input", lost.at_rest)
    newer = Server(site.data_dir)
    newer.environment = site.environment | {
        "DJANGO_SETTINGS_MODULE": "tests.operations.next_release.settings"
    }
    newer.do("migrate")
    upgraded = contents_of(newer)
    assert upgraded["tables"]["next_release_trophy"]
    assert "Install the newer release again" in site.refusal("serve", "--port", free_port())

    (before_upgrade,) = (site.data_dir / "backups").iterdir()
    site.do("restore", "--no-input", before_upgrade)
    assert contents_of(site) == lost.contents

    (replaced,) = (site.data_dir / "backups").glob("*before-restore.zip")
    assert "of a newer release" in site.refusal("restore", "--no-input", replaced)
    newer.do("restore", "--no-input", replaced)
    assert contents_of(newer) == upgraded
