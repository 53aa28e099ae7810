"""The real site in a process of its own, started as an operator starts it."""

import hashlib
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import cache
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

from cave.environment import exclusive_use

PROJECT = Path(__file__).resolve().parent.parent
MANAGE = (sys.executable, "manage.py")
SETPRIV = shutil.which("setpriv")
# Without these rights, root too is bound by file permissions.
OBEY_PERMISSIONS = [SETPRIV, "--bounding-set=-dac_override"] if os.geteuid() == 0 else []

_CACHE = PROJECT / ".site_cache"
_SOURCES = ["*/migrations/*.py", "*/static/**/*.*", "cave/**/*.p[oy]", "requirements.lock"]
_FIRST_START = (
    "from cave.server import assets, startup; startup.migrate(); assets.collect_if_changed()"
)


class Server:
    def __init__(self, data_dir, project=PROJECT, command=MANAGE, **environment):
        self.command = command
        self.data_dir, self.project, self.port = data_dir, project, 0
        outside = ("CAVE_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "GOOGLE_")
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(outside)}
        self.environment |= {"CAVE_DATA_DIR": str(data_dir)}
        # Each start would otherwise run a second process for its first daily back-up.
        self.environment |= {"CAVE_BACKUPS_KEPT": "0", **environment}

    def start(self):
        """Start, or start again on the same port."""
        if self.project == PROJECT:
            self.skip_first_start()
        with (self.data_dir / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port)],
                cwd=self.project,
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        self.output = ""
        for line in self.process.stdout:
            self.output += line
            if ready := re.search(r"ready at (http://\S+:(\d+))/", line):
                self.url, self.port = ready[1], int(ready[2])
                return self
        raise AssertionError(f"The server did not start:\n{self.log}")

    def skip_first_start(self):
        """Copy what a first start makes and the data folder lacks. `serve` still checks it all."""
        made = first_start_files()
        for name in "static", "generated":
            if not (self.data_dir / name).exists():
                shutil.copytree(made / name, self.data_dir / name)
        database = self.data_dir / "cave.sqlite3"
        if "DATABASE_URL" not in self.environment and not database.exists():
            shutil.copy(made / database.name, database)

    def run(self, *arguments, typed=""):
        """Run another command of the same site, to its end."""
        return subprocess.run(
            [*self.command, *arguments],
            cwd=self.project,
            env=self.environment,
            input=typed,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )

    def do(self, *arguments):
        """The output of a command that must succeed."""
        result = self.run(*map(str, arguments))
        assert result.returncode == 0, result.stderr
        return result.stdout

    def shell(self, code):
        """What Python prints in the site's own `shell`, where the models are imported."""
        return self.do("shell", "--verbosity=0", "--command", code)

    def refusal(self, *arguments, typed=""):
        """The message of a command that must fail cleanly."""
        result = self.run(*map(str, arguments), typed=typed)
        assert (result.returncode, "Traceback" in result.stderr) == (1, False), result.stderr
        return result.stderr

    def stop(self, *, kill=False):
        self.process.kill() if kill else self.process.terminate()
        self.process.communicate(timeout=30)

    def kill(self):
        self.process.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        assert "Traceback" not in self.log, self.log

    @property
    def log(self):
        return (self.data_dir / "server.log").read_text()

    def is_healthy(self):
        try:
            with urlopen(f"{self.url}/healthz", timeout=30):
                return True
        except HTTPError as error:
            error.close()
            return False

    def sql(self, statement, *parameters):
        """Read the server's database, or set up in it what would take long to play out."""
        with closing(sqlite3.connect(self.data_dir / "cave.sqlite3", timeout=30)) as db, db:
            return db.execute(statement, parameters).fetchall()


@cache
def first_start_files():
    """A new site's data folder, kept between runs until what it is made from changes."""
    digest = hashlib.sha256()
    for source in sorted(path for pattern in _SOURCES for path in PROJECT.glob(pattern)):
        digest.update(str(source.relative_to(PROJECT)).encode() + source.read_bytes())
    folder = _CACHE / "data"
    stamp = folder / f"{digest.hexdigest()}.stamp"
    _CACHE.mkdir(exist_ok=True)
    with exclusive_use(_CACHE):
        if not stamp.exists():
            shutil.rmtree(folder, ignore_errors=True)
            Server(folder).do("shell", "--no-imports", "-c", _FIRST_START)
            stamp.touch()
    return folder
