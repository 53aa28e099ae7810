"""Starting a program so that all its processes can be found and ended, however we end.

Run as a script, this file is the watchdog. So it imports nothing of the project's.
"""

import atexit
import os
import subprocess
import sys
import threading
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import psutil

#: Every process inherits this variable, even one that leaves its parent and its session.
_MARK = "CAVE_PROGRAM"
_SECONDS_TO_DIE = 2
#: No program is older than this process by more. A launcher can make the watchdog the younger.
_SECONDS_OLDER = 10

#: Ctrl-C is for us alone: a program that died of it would seem to have crashed.
_APART: dict[str, Any]
if sys.platform == "win32":
    _APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
else:
    _APART = {"start_new_session": True}


@dataclass(frozen=True)
class ProcessTree:
    """A program's first process, and all that descend from it."""

    mark: str
    pid: int | None = None

    def members(self) -> list[psutil.Process]:
        found: dict[int, psutil.Process] = {}
        others: dict[int, list[psutil.Process]] = {}
        earliest = psutil.Process().create_time() - _SECONDS_OLDER
        for pid in psutil.pids():
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                if process.create_time() < earliest:
                    continue
                if self._owns(process):
                    found[pid] = process
                else:
                    others.setdefault(process.ppid(), []).append(process)
        members = list(found.values())
        for member in members:  # it grows
            # On Windows an orphan still names its parent's id, which may have been given out again.
            children = others.pop(member.pid, [])
            members += [one for one in children if one.create_time() >= member.create_time()]
        return members

    def kill(self) -> None:
        """All are suspended first, or a child that was being started could lose its parent."""
        deadline = time.monotonic() + _SECONDS_TO_DIE
        found: list[psutil.Process] = []
        while new := [one for one in self.members() if one not in found]:
            found += new
            for process in new:
                with suppress(psutil.Error):
                    process.suspend()
            if time.monotonic() >= deadline:
                break
        while any([*map(_kill, found)]) and time.monotonic() < deadline:
            time.sleep(0.002)

    def _owns(self, process: psutil.Process) -> bool:
        if self.pid == process.pid:
            return True
        if sys.platform != "win32" and self.pid == os.getsid(process.pid):
            return True
        try:
            return (_MARK, self.mark) in process.environ().items()
        except psutil.AccessDenied:
            return False


def _kill(process: psutil.Process) -> bool:
    """Whether it was still alive."""
    try:
        was_alive: bool = process.status() != psutil.STATUS_ZOMBIE
        process.kill()
    except psutil.Error:
        return False
    return was_alive


class _Watchdog:
    """A process that ends the programs which are left when its input closes, as on SIGKILL."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def tell(self, line: str) -> None:
        with self._lock:
            if not self._process:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", __file__],
                    bufsize=0,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    **_APART,
                )
                atexit.register(self._process.communicate)
            assert self._process.stdin
            with suppress(OSError, ValueError):  # it was killed, or we are exiting
                self._process.stdin.write(f"{line}\n".encode())


_watchdog = _Watchdog()


def launch(
    command: list[str] | str, environment: dict[str, str], stdout: int
) -> tuple[subprocess.Popen[bytes], ProcessTree]:
    """Raises OSError. Pass the results to `end` whatever happens."""
    mark = uuid.uuid4().hex
    _watchdog.tell(f"watch {mark}")
    try:
        process = subprocess.Popen(
            command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=stdout,
            stderr=subprocess.PIPE,
            env=environment | {_MARK: mark},
            **_APART,
        )
    except OSError:
        _watchdog.tell(f"forget {mark}")
        raise
    _watchdog.tell(f"watch {mark} {process.pid}")
    return process, ProcessTree(mark, process.pid)


def end(process: subprocess.Popen[bytes], tree: ProcessTree) -> None:
    tree.kill()
    with suppress(subprocess.TimeoutExpired):  # it runs as another user
        process.wait(_SECONDS_TO_DIE)
    _watchdog.tell(f"forget {tree.mark}")


def _watch() -> None:
    trees = {}
    for line in sys.stdin:
        order, mark, *pid = line.split()
        trees[mark] = ProcessTree(mark, *map(int, pid))
        if order == "forget":
            del trees[mark]
    for tree in trees.values():
        tree.kill()


if __name__ == "__main__":
    _watch()
