"""A program that speaks UGI, as a player. One process can play many games."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from games.ai.arguments import positive_number
from games.ai.match.interface import CLOCK_SHARE, Offence, TimeLimits
from games.ai.match.program import Command, Program, quoted
from games.ai.match.stopwatch import Allowance
from games.engine import IllegalMoveError, Move, NotationError, Position, Variant, format_fen

#: A first start may have to compile.
GETTING_READY = Allowance.of(10, working=60)
#: For a search that is limited only by nodes or depth.
UNTIMED_SEARCH = Allowance.of(10, working=30)
#: A move may take twice its movetime, and this many seconds more.
MARGIN_SECONDS = 1


@dataclass(frozen=True)
class Settings:
    search: dict[str, int]
    options: dict[str, str]

    @classmethod
    def parse(cls, text: str) -> "Settings":
        """Raises ValueError."""
        search, options = {}, {}
        for setting in text.split(","):
            name, _, value = setting.partition("=")
            if name in ("movetime", "nodes", "depth"):
                search[name] = positive_number(value)
            elif name and value:
                options[name] = value
            else:
                raise ValueError(f"{setting!r} is not a setting: write NAME=VALUE")
        if not search:
            raise ValueError("a UGI player needs a limit: movetime, nodes or depth")
        return cls(search, options)


class UgiPlayer:
    def __init__(
        self, command: Command, settings: Settings, variant: Variant, limits: TimeLimits
    ) -> None:
        self._settings, self._variant, self._limits = settings, variant, limits
        self._is_greeted = False
        self._moves_seen: list[Move] | None = None
        self._program = Program(command)
        self._program.send("ugi")

    def move(self, position: Position, moves: Sequence[Move], seconds: float | None = None) -> Move:
        deadline = None if seconds is None else time.monotonic() + seconds
        is_first = list(moves[:-1]) != self._moves_seen
        if is_first:
            self._begin_game(deadline)
        if line := self._program.waiting_line("bestmove"):
            self._program.forfeit(Offence.OUT_OF_TURN, f"it wrote {quoted(line)} unasked")

        search = dict(self._settings.search)
        if deadline is not None:
            most = max(1, int(1000 * CLOCK_SHARE * (deadline - time.monotonic())))
            search["movetime"] = min(search.get("movetime", most), most)
        if len(moves) == position.ply:
            self._program.send(f"position startpos moves {' '.join(map(str, moves))}")
        else:
            self._program.send(f"position fen {format_fen(position)}")
        self._program.send(f"go {' '.join(f'{name} {value}' for name, value in search.items())}")
        answer = self._expect("bestmove", self._allowance(is_first), deadline)
        move = self._parse("".join(answer[:1]), position)
        self._moves_seen = [*moves, move]
        return move

    def close(self) -> None:
        self._program.close(farewell="quit")

    def _begin_game(self, deadline: float | None) -> None:
        if not self._is_greeted:
            self._expect("ugiok", GETTING_READY, deadline)
            self._is_greeted = True
            # A program that knows only the standard rules need not have the option.
            rules = {} if self._variant is Variant.STANDARD else {"Variant": self._variant.value}
            for name, value in (rules | self._settings.options).items():
                self._program.send(f"setoption name {name} value {value}")
        self._program.send("uginewgame", "isready")
        self._expect("readyok", GETTING_READY, deadline)

    def _allowance(self, is_first: bool) -> Allowance:
        if seconds := (is_first and self._limits.first_move) or self._limits.later_moves:
            return Allowance.of(seconds)
        if milliseconds := self._settings.search.get("movetime"):
            return Allowance.of(2 * milliseconds / 1000 + MARGIN_SECONDS)
        return UNTIMED_SEARCH

    def _expect(self, keyword: str, allowance: Allowance, deadline: float | None) -> list[str]:
        """The rest of the next line that starts with this word. UGI says to ignore any other."""
        if deadline is not None:
            allowance = Allowance.on_a_clock(max(0, deadline - time.monotonic()))
        self._program.allow(allowance)
        return self._program.read_line(keyword).split()[1:]

    def _parse(self, text: str, position: Position) -> Move:
        try:
            move = Move.parse(text)
            position.play(move)
        except NotationError:
            self._program.forfeit(Offence.RUBBISH, f"its bestmove {quoted(text)} is not a move")
        except IllegalMoveError as error:
            self._program.forfeit(Offence.ILLEGAL_MOVE, f"it played {move}, but {error}")
        return move
