"""The two ways to run the site, each with the faults that it can suffer.

A fault is a context manager: the site is broken inside it, and mended on the way out.
"""

import resource
import signal
import sqlite3
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial

import psutil
import psycopg

from tests.server import Server
from tests.services import Postgres, Redis

#: Each game has two new guests, and all come from one address.
NO_LIMITS = {"CAVE_LIMIT_NEW_GUESTS_A_MINUTE": "100000"}


@contextmanager
def stopped(service, **how):
    service.stop(**how)
    try:
        yield
    finally:
        service.start()


@contextmanager
def frozen(pid):
    """The process, and then its children, which it can no longer add to."""
    parent = psutil.Process(pid)
    parent.send_signal(signal.SIGSTOP)
    children = parent.children(recursive=True)
    try:
        _signal_all(children, signal.SIGSTOP)
        yield
    finally:
        _signal_all([*children, parent], signal.SIGCONT)


def _signal_all(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


class SetUp(ExitStack):
    FAULTS = ("site-kill", "site-sigterm", "site-freeze")

    def fault(self, name):
        return getattr(self, name.replace("-", "_"))()

    def site_kill(self):
        return stopped(self.servers[0], kill=True)

    def site_sigterm(self):
        return stopped(self.servers[0])

    def site_freeze(self):
        return frozen(self.servers[0].process.pid)

    def _serve(self, folder, **environment):
        folder.mkdir(parents=True)
        server = Server(folder, **NO_LIMITS, **environment).start()
        self.callback(server.stop)
        return server


class OnSqlite(SetUp):
    FAULTS = (*SetUp.FAULTS, "sqlite-lock", "sqlite-full")

    def open(self, folder):
        self.servers = [self._serve(folder / "site")]
        self.sql = self.servers[0].sql
        return self

    @contextmanager
    def sqlite_lock(self):
        path = self.servers[0].data_dir / "cave.sqlite3"
        with closing(sqlite3.connect(path, timeout=30, check_same_thread=False)) as database:
            database.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def sqlite_full(self):
        """To the server every file is full: no write to one gets through."""
        limit = partial(resource.prlimit, self.servers[0].process.pid, resource.RLIMIT_FSIZE)
        before = limit()
        limit((0, before[1]))
        try:
            yield
        finally:
            limit(before)


class OnPostgres(SetUp):
    FAULTS = (
        *SetUp.FAULTS,
        *("postgres-kill", "postgres-restart", "postgres-freeze"),
        *("postgres-table-lock", "postgres-row-lock"),
        *("redis-kill", "redis-restart", "redis-freeze"),
    )

    def open(self, folder):
        self.postgres, self.redis = self.enter_context(Postgres()), self.enter_context(Redis())
        shared = {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}
        self.servers = [
            self._serve(folder / name, CAVE_SECRET_KEY="k" * 50, **shared) for name in "ab"
        ]
        return self

    def sql(self, statement, *parameters):
        with psycopg.connect(self.postgres.url) as database:
            return database.execute(statement.replace("?", "%s"), parameters).fetchall()

    def postgres_kill(self):
        return stopped(self.postgres, kill=True)

    def postgres_restart(self):
        return stopped(self.postgres)

    def postgres_freeze(self):
        return frozen(self.postgres.pid)

    def postgres_table_lock(self):
        return self._holding("LOCK games_game IN SHARE MODE")

    def postgres_row_lock(self):
        return self._holding(
            "SELECT 1 FROM games_game WHERE finished_at IS NULL ORDER BY id FOR UPDATE"
        )

    def redis_kill(self):
        return stopped(self.redis, kill=True)

    def redis_restart(self):
        return stopped(self.redis)

    def redis_freeze(self):
        return frozen(self.redis.process.pid)

    @contextmanager
    def _holding(self, locking):
        with psycopg.connect(self.postgres.url) as database:
            database.execute(locking)
            yield


SET_UPS = {"sqlite": OnSqlite, "postgres": OnPostgres}
