"""Making a player from its description on the command line."""

import random
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from games.ai.arguments import positive_number
from games.ai.match import openspiel
from games.ai.match.codingame import CodinGamePlayer
from games.ai.match.games import Chooser
from games.ai.match.interface import ClosedError, Entrant, Player, StartError, TimeLimits
from games.ai.match.program import parse_command
from games.ai.match.ugi import Settings, UgiPlayer
from games.engine import Move, Position, Variant

if TYPE_CHECKING:
    from games.ai.levels import Style

DESCRIPTIONS = """\
players:
  codingame:COMMAND     a bot that was written for CodinGame: "codingame:python bot.py"
  ugi:SETTINGS:COMMAND  a UGI program. SETTINGS holds a limit (movetime, nodes or depth)
                        and any options: "ugi:movetime=20,Level=0:python -m games.ai"
  level:N               a level of the site, from 1 to 5
  rating:N              the rung of the ladder that is nearest to this rating
  nodes:N               full strength, at N expansions a move
  movetime:MS           full strength, at MS milliseconds a move
  random                any legal move
  openspiel:N           OpenSpiel's MCTS at N simulations (standard variant only)
"""

_SEED_BITS = 31


def parse_player(description: str, limits: TimeLimits | None = None) -> Entrant:
    """It starts no process, but our own computer is compiled now. Raises StartError."""
    try:
        entrant = _parse(description, limits or TimeLimits())
    except ValueError as error:
        raise StartError(str(error)) from None
    if not entrant:
        raise StartError(f"{description!r} is not a player: see --help")
    return entrant


def player_of(style: "Style", rng: random.Random) -> Chooser:
    return lambda position, _: style.think(position, rng.getrandbits(_SEED_BITS)).best.move


def _parse(description: str, limits: TimeLimits) -> Entrant | None:
    match description.split(":", maxsplit=1):
        case ["codingame", text] if text.strip():
            command = parse_command(text)
            return Entrant(
                description,
                lambda _variant, _seed: CodinGamePlayer(command, limits),
                variants=(Variant.MOST_BOARDS,),
                takes_positions=False,
                is_program=True,
            )
        case ["ugi", text] if text.partition(":")[2].strip():
            written, _, text = text.partition(":")
            settings, command = Settings.parse(written), parse_command(text)
            return Entrant(
                description,
                lambda variant, _seed: UgiPlayer(command, settings, variant, limits),
                is_program=True,
                is_reusable=True,
            )
        case ["random"]:
            return Entrant(description, _plain(lambda _variant, rng: _random_mover(rng)))
        case ["openspiel", text]:
            simulations = positive_number(text)
            openspiel.require()
            start = _plain(
                lambda _, rng: openspiel.OpenSpielPlayer(simulations, rng.getrandbits(_SEED_BITS))
            )
            return Entrant(description, start, variants=(Variant.STANDARD,))
        case ["level" | "rating" | "nodes" | "movetime" as kind, text]:
            computer = _computer(kind, positive_number(text))
            return computer and Entrant(description, computer)
    return None


def _computer(kind: str, number: int) -> Callable[[Variant, int], Player] | None:
    # These load numba, which other players and --help have no need to wait for.
    from games.ai import ladder, levels  # noqa: PLC0415
    from games.ai.match.searching import SearchPlayer  # noqa: PLC0415

    if kind == "level" and number not in levels.LEVELS:
        return None
    levels.warm_up()
    match kind:
        case "level":
            return _plain(lambda _, rng: player_of(levels.LEVELS[number], rng))
        case "rating":
            return _plain(lambda v, rng: player_of(ladder.nearest_rung(number, v).style, rng))
        case "nodes":
            return lambda _variant, _seed: SearchPlayer(expansions=number)
    return lambda _variant, _seed: SearchPlayer(seconds=number / 1000)


def _random_mover(rng: random.Random) -> Chooser:
    return lambda position, _: rng.choice(position.legal_moves)


def _plain(make: Callable[[Variant, random.Random], Chooser]) -> Callable[[Variant, int], Player]:
    return lambda variant, seed: _PlainPlayer(make(variant, random.Random(seed)))


class _PlainPlayer:
    """One that does a fixed amount of work, whatever the clock says."""

    def __init__(self, choose: Chooser) -> None:
        self._choose, self._is_closed = choose, False

    def move(self, position: Position, moves: Sequence[Move], seconds: float | None = None) -> Move:
        if self._is_closed:
            raise ClosedError
        return self._choose(position, moves)

    def close(self) -> None:
        self._is_closed = True
