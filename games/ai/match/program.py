"""Exchanging lines with another program, which may hang, flood or die at any moment."""

import os
import queue
import select
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import IO, NoReturn

from games.ai.match import processes
from games.ai.match.interface import ClosedError, ForfeitError, Offence, StartError
from games.ai.match.stopwatch import Allowance, Stopwatch

if sys.platform != "win32":
    import fcntl
    import termios
    import tty

#: The most that a program may write between one turn and the next.
MOST_OUTPUT_MB, MOST_LOG_MB = 1, 16
LOG_LINES, LONGEST_LOG_LINE, LONGEST_QUOTE = 10, 200, 40

_LOG_BYTES, _CHUNK_BYTES = 8192, 65536
_POLL_SECONDS = 0.01
_SECONDS_TO_EXIT = 0.5
#: No buffer, and no colours though its output is a terminal.
_ENVIRONMENT = {"PYTHONUNBUFFERED": "1", "TERM": "dumb", "NO_COLOR": "1"}
_WITHHELD = ("CAVE_BOT_TOKEN", "FORCE_COLOR")

Command = list[str] | str


def parse_command(text: str) -> Command:
    """Split as the platform's shell would, though none runs it. Raises StartError."""
    try:
        words = shlex.split(text, posix=sys.platform != "win32")
    except ValueError as error:
        raise StartError(f"cannot read the command {text!r}: {str(error).lower()}") from None
    words = [os.path.expanduser(word) for word in words]  # noqa: PTH111  # Path would drop "./"
    name = words[0].strip('"')
    if not shutil.which(name):
        if Path(name).is_file():
            advice = f"write ./{name} if it is executable, or else put its interpreter first"
            advice = "it is not executable" if os.sep in name else advice
        else:
            advice = "there is no such program"
        if "=" in name or not {"&&", "|", ";"}.isdisjoint(words):
            advice += ". No shell runs the command: for one, write sh -c '...'"
        raise StartError(f"cannot start {printable(name)}: {advice}")
    return text.strip() if sys.platform == "win32" else words


def printable(text: str, longest: int = LONGEST_LOG_LINE) -> str:
    """Cut short, and with nothing that a terminal would obey."""
    kept = text[: longest + 1].expandtabs(4)
    shown = "".join(ch if ch.isprintable() else ascii(ch)[1:-1] for ch in kept)
    return shown if len(shown) <= longest else f"{shown[:longest]}..."


def quoted(text: str) -> str:
    return f"'{printable(text.strip(), LONGEST_QUOTE)}'"


class Program:
    """Each pipe has a thread, since on Windows neither a read nor a write can time out."""

    def __init__(self, command: Command, **variables: str) -> None:
        """The variables are added to its environment. Raises StartError."""
        self._changed, self._closing = threading.Condition(), threading.Lock()
        self._output, self._log = bytearray(), b""
        self._output_bytes = self._log_bytes = 0
        self._flood = ""
        self._has_ended = self._is_closed = False
        self._input: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._unwritten, self._is_dead = 0, threading.Event()

        environment = {name: value for name, value in os.environ.items() if name not in _WITHHELD}
        ours, theirs = _open_output()
        try:
            self._process, self._tree = processes.launch(
                command, environment | _ENVIRONMENT | variables, theirs
            )
        except OSError as error:
            os.close(ours)
            name = command if isinstance(command, str) else command[0]
            raise StartError(f"cannot start {printable(name)}: {error.strerror}") from error
        finally:
            os.close(theirs)
        assert self._process.stdin
        assert self._process.stderr
        self._stdin = self._process.stdin
        self._streams = os.fdopen(ours, "rb", buffering=0), self._process.stderr
        self._stopwatch = Stopwatch(self._tree, self._is_held_up)
        _thread(self._write)
        _thread(partial(self._read, self._streams[0], self._take_output))
        self._log_reader = _thread(partial(self._read, self._streams[1], self._take_log))

    def send(self, *lines: str) -> None:
        with self._changed:
            self._output_bytes, self._log_bytes = len(self._output), 0
            self._unwritten += 1
        self._input.put("".join(f"{line}\n" for line in lines).encode())

    def wait_until_reading(self, seconds: float) -> None:
        """Wait, for so long at most, until it has read its first input or has answered."""
        deadline = time.monotonic() + seconds
        with self._changed:
            while time.monotonic() < deadline and not self._has_read():
                if self._output or self._flood or self._has_ended or self._is_closed:
                    return
                self._changed.wait(_POLL_SECONDS)

    def allow(self, allowance: Allowance) -> None:
        """Start the time that `read_line` has."""
        self._stopwatch.start(allowance)

    def read_line(self, keyword: str = "") -> str:
        """As `waiting_line`, but it waits for one."""
        has_run_out = False
        while True:
            # Its output does not end with it, if a child of its own still has that open.
            has_exited = self._process.poll() is not None
            pause = min(max(self._stopwatch.seconds_left, _POLL_SECONDS), _SECONDS_TO_EXIT)
            with self._changed:
                has_news = self._changed.wait_for(
                    self._has_news, _SECONDS_TO_EXIT if has_exited else 0 if has_run_out else pause
                )
                has_ended = self._has_ended or (has_exited and not has_news)
            if line := self.waiting_line(keyword):
                return line
            if has_ended:
                self.forfeit(Offence.CRASH, self._how_it_ended())
            if has_run_out:
                self.forfeit(Offence.TIMEOUT, self._why_it_is_late(keyword or "move"))
            has_run_out = self._stopwatch.has_run_out()

    def waiting_line(self, keyword: str = "") -> str:
        """The next line that is not blank, and starts with any keyword, if one has come.

        Raises ForfeitError or ClosedError.
        """
        if self._is_closed:
            raise ClosedError
        if self._flood:
            self.forfeit(Offence.FLOOD, self._flood)
        with self._changed:
            while (end := self._output.find(b"\n")) >= 0:
                line = self._output[:end].decode("utf-8-sig", "replace").strip()
                del self._output[: end + 1]
                if line and keyword in ("", line.split()[0]):
                    return line
        return ""

    def forfeit(self, offence: Offence, reason: str) -> NoReturn:
        if self._is_closed:
            raise ClosedError
        self.close()
        self._log_reader.join(_SECONDS_TO_EXIT)
        lines = self._log.decode(errors="replace").rstrip().splitlines()[-LOG_LINES:]
        raise ForfeitError(offence, reason, [printable(line) for line in lines])

    def close(self, farewell: str = "") -> None:
        """With a farewell to send, it has a moment to exit by itself."""
        with self._closing:
            if self._is_closed:
                return
            with self._changed:
                self._is_closed = True
                self._changed.notify_all()
            if farewell:
                self.send(farewell)
                self._exit_status()
            processes.end(self._process, self._tree)
            # Its pipes close only now, or its log would end in a complaint about them.
            self._input.put(None)
            self._is_dead.set()

    def _has_news(self) -> bool:
        return b"\n" in self._output or bool(self._flood) or self._has_ended or self._is_closed

    def _has_read(self) -> bool:
        """Only Linux can tell."""
        if sys.platform == "linux" and not self._unwritten:
            with suppress(OSError, ValueError):  # it has closed its input
                return not any(fcntl.ioctl(self._stdin, termios.FIONREAD, bytes(4)))
        return False

    def _is_held_up(self) -> bool:
        with self._changed:
            return self._unwritten > 0 or any(_poll(one, 0) for one in self._streams)

    def _exit_status(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_EXIT)
        return self._process.returncode

    def _how_it_ended(self) -> str:
        status = self._exit_status()
        if status is None:
            return "it closed its output"
        if status < 0:
            return f"it has exited on signal {-status} ({signal.strsignal(-status)})"
        return f"it has exited with status {status} before the game's end"

    def _why_it_is_late(self, awaited: str) -> str:
        allowance, is_asleep = self._stopwatch.allowance, self._stopwatch.found_asleep
        seconds = allowance.waiting if is_asleep else allowance.working
        reason = f"it sent no {awaited} within {seconds * 1000:,.0f} ms"
        if unfinished := self._output.decode(errors="replace").strip():
            return f"{reason}. It wrote {quoted(unfinished)} with no line end"
        if is_asleep:
            return f"{reason}. It was idle: does it flush its output, and read only what is sent?"
        return reason

    def _write(self) -> None:
        with suppress(OSError), self._stdin:  # if it has exited, the end of its output says so
            while (text := self._input.get()) is not None:
                self._stdin.write(text)
                with self._changed:
                    self._unwritten -= 1

    def _read(self, stream: IO[bytes], take: Callable[[bytes], bool]) -> None:
        """Pass on each chunk while more is wanted, and then an empty one."""
        with suppress(OSError), stream:  # a terminal's end is an error
            is_wanted = True
            while is_wanted:
                # Where it cannot block, a read has the lock, so no chunk is ever out of sight.
                with self._changed if _poll(stream, None) else nullcontext():
                    chunk = stream.read(_CHUNK_BYTES)
                    is_wanted = bool(chunk) and take(chunk)
            if self._flood:
                self._is_dead.wait()
        take(b"")

    def _take_output(self, chunk: bytes) -> bool:
        with self._changed:
            self._output += chunk
            self._output_bytes += len(chunk)
            self._has_ended = not chunk
            return self._is_within(self._output_bytes, MOST_OUTPUT_MB, "output")

    def _take_log(self, chunk: bytes) -> bool:
        with self._changed:
            self._log = (self._log + chunk)[-_LOG_BYTES:]
            self._log_bytes += len(chunk)
            return self._is_within(self._log_bytes, MOST_LOG_MB, "error")

    def _is_within(self, size: int, megabytes: int, stream: str) -> bool:
        if size > megabytes * 2**20:
            self._flood = f"it wrote more than {megabytes} MB to standard {stream} in one turn"
        self._changed.notify_all()
        return not self._flood


def _open_output() -> tuple[int, int]:
    """Our end and the program's. On a terminal, C's `printf` and its like flush each line."""
    if sys.platform != "win32":
        with suppress(OSError):
            ours, theirs = os.openpty()
            tty.setraw(theirs)
            return ours, theirs
    return os.pipe()


def _poll(stream: IO[bytes], milliseconds: int | None) -> bool:
    """Whether a read is known not to block. Only on Linux does this work for a terminal."""
    if sys.platform == "linux":
        with suppress(ValueError):  # it is closed
            poller = select.poll()
            poller.register(stream, select.POLLIN)
            return bool(poller.poll(milliseconds))
    return False


def _thread(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread
