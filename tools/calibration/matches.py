"""Playing games in this thread, and keeping the results so that a long run can be resumed."""

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from games.ai.match.games import Chooser, moves_played, points_of
from games.ai.match.interface import StartError
from games.ai.match.players import parse_player
from games.ai.match.statistics import Pair
from games.engine import Mark, Move, Position, Variant


def make_player(description: str, variant: Variant, seed: int, cleanup: ExitStack) -> Chooser:
    """Start the player that is described, until `cleanup` closes it."""
    entrant = parse_player(description)
    if variant not in entrant.variants:
        raise StartError(f"{description} does not play {variant}")
    return cleanup.enter_context(closing(entrant.start(variant, seed))).move


def play_pairs(
    first: Chooser, second: Chooser, variant: Variant, openings: list[list[Move]]
) -> Iterator[Pair]:
    for opening in openings:
        as_x = play_game(first, second, variant, opening)
        as_o = 1 - play_game(second, first, variant, opening)
        yield as_x, as_o


def play_game(x: Chooser, o: Chooser, variant: Variant, opening: list[Move]) -> float:
    """X's points."""
    end = Position(variant).play(*opening, *moves_played(x, o, variant, opening))
    assert end.outcome
    return points_of(Mark.X, end.outcome.winner)


def collect(play: Callable[[int], Any], count: int, record: Path | None) -> list[Any]:
    """The results of `play` for each seed from 0. Those in `record` are not played again."""
    results = json.loads(record.read_text()) if record and record.exists() else []
    for seed in range(len(results), count):
        results.append(play(seed))
        if record:
            record.parent.mkdir(parents=True, exist_ok=True)
            record.write_text(json.dumps(results))
    return results[:count]
