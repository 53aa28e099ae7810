"""How long each move took. It is stored in the game's row, by the write that stores the move."""

from collections.abc import Sequence
from datetime import datetime

from games.models import Game, Mode
from games.play.clock import spent_ms

#: A page gives less for a move that it did not see being chosen, such as one that it sends again.
SHORTEST_MS = 50
LONGEST_MS = 365 * 24 * 3600 * 1000


def add_time(game: Game, now: datetime, think_ms: int | None) -> None:
    """Note the time of the move that is being played. Call it before the turn passes."""
    game.move_seconds = [*game.move_seconds, _seconds_taken(game, now, think_ms)]


def times_of_line(
    game: Game, moves: Sequence[str], think_ms: Sequence[int | None]
) -> list[float | None]:
    """For a device's moves: its own times, and the game's for the moves that it began with."""
    stored, times = game.move_list, game.move_seconds
    reported = dict(enumerate(think_ms))
    return [
        _by_the_page(game, ply, reported.get(ply))
        or (times[ply] if stored[: ply + 1] == moves[: ply + 1] else None)
        for ply in range(len(moves))
    ]


def _seconds_taken(game: Game, now: datetime, think_ms: int | None) -> float | None:
    if game.mode != Mode.ONLINE:
        # Only the page knows how much of the turn the game lay closed.
        turn_ms = spent_ms(game.turn_started_at, now)
        return _by_the_page(game, game.ply, turn_ms if think_ms is None else min(think_ms, turn_ms))
    if game.waits_until:  # the mover may have come at any time since it began
        return None
    return spent_ms(game.turn_started_at, now, think_ms) / 1000


def _by_the_page(game: Game, ply: int, ms: int | None) -> float | None:
    """The computer's moves have no time, since most of it is a queue or a pause for show."""
    if ms is None or game.turn_after(ply) == game.computer_side:
        return None
    return ms / 1000 if SHORTEST_MS < ms <= LONGEST_MS else None
