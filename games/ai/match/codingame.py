"""A bot that was written for CodinGame, as a player. Its process lives for one game."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from games.ai.match.interface import Offence, TimeLimits
from games.ai.match.program import Command, Program, quoted
from games.ai.match.stopwatch import Allowance
from games.engine import Move, Position
from games.engine.records.notations import CODINGAME

FIRST_MOVE_SECONDS, LATER_MOVE_SECONDS = 1.0, 0.1
#: An interpreter or a JVM has so long to start, before the first move's time runs.
START_UP_SECONDS = 2.0
#: It cannot be told of a clock, so one that takes longer has hung, and a person may be waiting.
LONGEST_ON_A_CLOCK = 10.0

#: Quoted as NODE_OPTIONS needs it.
_GLOBALS = json.dumps(str(Path(__file__).with_name("codingame-globals.cjs")), ensure_ascii=False)
_SPELLINGS = {move: text for text, move in CODINGAME.moves.items()}
_ADVICE = "A message goes on the move's own line, and anything else to standard error"


class CodinGamePlayer:
    def __init__(self, command: Command, limits: TimeLimits) -> None:
        node_options = f"--require {_GLOBALS} {os.environ.get('NODE_OPTIONS', '')}"
        self._program, self._limits = Program(command, NODE_OPTIONS=node_options), limits
        self._moves_seen: list[Move] = []

    def move(self, position: Position, moves: Sequence[Move], seconds: float | None = None) -> Move:
        if list(moves[:-1]) != self._moves_seen or len(moves) != position.ply:
            raise ValueError("a CodinGame bot must see its game move by move, from the empty board")
        program, is_first = self._program, not self._moves_seen
        if not is_first and (extra := program.waiting_line()):
            program.forfeit(
                Offence.OUT_OF_TURN, f"it wrote {quoted(extra)} after its move. {_ADVICE}"
            )
        legal = sorted(_SPELLINGS[move] for move in position.legal_moves)
        program.send(_SPELLINGS[moves[-1]] if moves else "-1 -1", str(len(legal)), *legal)
        if seconds is not None:
            program.allow(Allowance.on_a_clock(min(seconds, LONGEST_ON_A_CLOCK)))
        elif is_first:
            program.wait_until_reading(START_UP_SECONDS)
            program.allow(Allowance.of(self._limits.first_move or FIRST_MOVE_SECONDS))
        else:
            program.allow(Allowance.of(self._limits.later_moves or LATER_MOVE_SECONDS))
        move = self._parse(program.read_line(), legal)
        self._moves_seen = [*moves, move]
        return move

    def close(self) -> None:
        self._program.close()

    def _parse(self, line: str, legal: list[str]) -> Move:
        words = line.split(maxsplit=2)[:2]
        text = " ".join(words)
        if len(words) < 2 or not all(word.removeprefix("-").isdecimal() for word in words):
            self._program.forfeit(
                Offence.RUBBISH, f"it wrote {quoted(line)}, which is not 'row col'. {_ADVICE}"
            )
        if text not in legal:
            choice = ", ".join(legal) if len(legal) <= 9 else f"the {len(legal)} that it was sent"
            self._program.forfeit(
                Offence.ILLEGAL_MOVE, f"it played {quoted(text)}, which is not among {choice}"
            )
        return CODINGAME.moves[text]
