"""Making a player from its description on the command line."""

import random
import shlex
import time
from contextlib import ExitStack

from games.ai.arguments import positive_number
from games.ai.ladder import nearest_rung
from games.ai.levels import LEVELS, Style
from games.ai.match.external import ExternalPlayer
from games.ai.match.games import Player
from games.ai.match.openspiel import OpenSpielPlayer
from games.ai.search import Searcher
from games.engine import Move, Position, Variant

DESCRIPTIONS = """\
players:
  level:N               a level of the site, from 1 to 5
  rating:N              the rung of the ladder that is nearest to this rating
  nodes:N               full strength, at N expansions a move
  movetime:MS           full strength, at MS milliseconds a move
  random                any legal move
  openspiel:N           OpenSpiel's MCTS at N simulations (standard variant only)
  ugi:SETTINGS:COMMAND  another program. SETTINGS holds a limit (movetime, nodes or depth)
                        and any options: "ugi:movetime=20,Level=0:python -m games.ai"
"""

_SEED_BITS = 31


def make_player(description: str, variant: Variant, seed: int, cleanup: ExitStack) -> Player:
    """The player that is described. Raises ValueError, or PlayerError if it cannot start."""
    rng = random.Random(seed)
    match description.split(":", maxsplit=2):
        case ["level", number] if positive_number(number) in LEVELS:
            return player_of(LEVELS[int(number)], rng)
        case ["rating", number]:
            return player_of(nearest_rung(positive_number(number), variant).style, rng)
        case ["nodes", number]:
            searcher, expansions = Searcher(), positive_number(number)
            return lambda position, _: searcher.analyse(position, expansions).best.move
        case ["movetime", number]:
            searcher, seconds = Searcher(), positive_number(number) / 1000
            return lambda position, _: _best_move_within(searcher, position, seconds)
        case ["random"]:
            return lambda position, _: rng.choice(position.legal_moves)
        case ["openspiel", number]:
            return OpenSpielPlayer(positive_number(number), variant, rng.getrandbits(_SEED_BITS))
        case ["ugi", settings, command] if command.strip():
            return _start_external(settings, command, variant, cleanup)
    raise ValueError(f"{description!r} is not a player: see --help")


def player_of(style: Style, rng: random.Random) -> Player:
    return lambda position, _: style.think(position, rng.getrandbits(_SEED_BITS)).best.move


def _best_move_within(searcher: Searcher, position: Position, seconds: float) -> Move:
    deadline = time.perf_counter() + seconds
    analysis = searcher.analyse(position, should_stop=lambda: time.perf_counter() >= deadline)
    return analysis.best.move


def _start_external(settings: str, command: str, variant: Variant, cleanup: ExitStack) -> Player:
    limits, options = [], {}
    for setting in settings.split(","):
        name, _, value = setting.partition("=")
        if name in ("movetime", "nodes", "depth"):
            limits.append(f"{name} {positive_number(value)}")
        elif name and value:
            options[name] = value
        else:
            raise ValueError(f"{setting!r} is not a setting: write NAME=VALUE")
    if not limits:
        raise ValueError("a UGI player needs a limit: movetime, nodes or depth")
    player = ExternalPlayer(shlex.split(command), " ".join(limits))
    cleanup.callback(player.close)
    player.start(variant, options)
    return player
