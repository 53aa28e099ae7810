"""`cave serve` with the limits of Windows, simulated."""

import socket
from contextlib import ExitStack, aclosing

import pytest

from tests.server import Server
from tests.visitor import Visitor, start_online_game

pytestmark = pytest.mark.slow

LIKE_WINDOWS = {"DJANGO_SETTINGS_MODULE": "tests.operations.like_windows"}


async def test_a_game_goes_on_among_600_connections_and_with_no_postgresql_driver(tmp_path):
    with Server(tmp_path, **LIKE_WINDOWS) as site, ExitStack() as held:
        crowd = [
            held.enter_context(socket.create_connection(("127.0.0.1", site.port), timeout=20))
            for _ in range(600)
        ]
        x, o = [await Visitor.guest(site.url) for _ in range(2)]
        async with aclosing(await x.table(await start_online_game(x, o))) as table:
            await table.send("move", move="e5", ply=0)
            await table.see("e5")
        for connection in crowd:
            connection.sendall(b"GET /up HTTP/1.1\r\nHost: any.example\r\n\r\n")
        assert {connection.recv(12) for connection in crowd} == {b"HTTP/1.1 204"}


def test_postgresql_without_its_driver_says_what_to_install(tmp_path):
    site = Server(tmp_path, DATABASE_URL="postgres://cave:hunter2@127.0.0.1/cave", **LIKE_WINDOWS)
    result = site.run("serve", "--port", "0")
    assert result.returncode == 1
    assert "DATABASE_URL needs PostgreSQL's driver" in result.stderr
    assert "Traceback" not in result.stderr
    assert "hunter2" not in result.stderr
