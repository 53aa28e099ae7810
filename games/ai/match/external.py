"""Another program as a player, over UGI."""

import queue
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, cast

from games.ai.match.games import PlayerError
from games.engine import Move, NotationError, Position, Variant

TIMEOUT_SECONDS = 120.0  # for any one answer; a first start may have to compile
SECONDS_TO_QUIT = 2


class ExternalPlayer:
    """Call `start` before the first move, and `close` whatever happens."""

    def __init__(self, command: list[str], limits: str, patience: float = TIMEOUT_SECONDS) -> None:
        self._name, self._limits, self._patience = " ".join(command), limits, patience
        self._moves_seen: list[Move] | None = None
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        try:
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, errors="replace"
            )
        except OSError as error:
            raise PlayerError(f"cannot start {self._name}: {error.strerror}") from error
        self._input = cast(IO[str], self._process.stdin)
        threading.Thread(target=self._read_lines, daemon=True).start()

    def start(self, variant: Variant, options: dict[str, str]) -> None:
        self._send("ugi")
        self._expect("ugiok")
        # A program that knows only the standard rules need not have the option.
        if variant is not Variant.STANDARD:
            options = {"Variant": variant, **options}
        for name, value in options.items():
            self._send(f"setoption name {name} value {value}")

    def __call__(self, position: Position, moves: Sequence[Move]) -> Move:
        if list(moves[:-1]) != self._moves_seen:
            self._send("uginewgame")
            self._send("isready")
            self._expect("readyok")
        self._send(f"position startpos moves {' '.join(map(str, moves))}")
        self._send(f"go {self._limits}")
        try:
            move = Move.parse("".join(self._expect("bestmove")[:1]))
        except NotationError as error:
            raise PlayerError(f"{self._name}: {error}") from error
        self._moves_seen = [*moves, move]
        return move

    def close(self) -> None:
        with suppress(OSError), self._input:
            self._input.write("quit\n")
        try:
            self._process.wait(SECONDS_TO_QUIT)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _send(self, line: str) -> None:
        try:
            print(line, file=self._input, flush=True)
        except OSError as error:
            raise PlayerError(f"{self._name} has exited") from error

    def _expect(self, keyword: str) -> list[str]:
        """The rest of the next line that starts with this word."""
        deadline = time.monotonic() + self._patience
        with suppress(queue.Empty):
            while (seconds_left := deadline - time.monotonic()) > 0:
                line = self._lines.get(timeout=seconds_left)
                if line is None:
                    raise PlayerError(f"{self._name} has exited")
                words = line.split()
                if words[:1] == [keyword]:
                    return words[1:]
        raise PlayerError(f"{self._name} sent no {keyword} within {self._patience:g} s")

    def _read_lines(self) -> None:
        """Runs on its own thread, because a read from a pipe cannot time out."""
        with cast(IO[str], self._process.stdout) as output:
            for line in output:
                self._lines.put(line)
        self._lines.put(None)
