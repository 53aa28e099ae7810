"""Where a player of a match gives up the most, by a review of some of its games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from games.ai.match.runner import PlayedGame
from games.ai.phases import PLIES, Phase
from games.ai.review import MoveReview, review_move
from games.engine import Mark, Position

_NAMES = {Phase.OPENING: "opening", Phase.MIDDLE: "middle game", Phase.END: "endgame"}


@dataclass(frozen=True)
class ReviewedGame:
    number: int
    moves: dict[int, MoveReview]  # one side's, by ply from 0


def games_to_review(games: Sequence[PlayedGame], seat: int, most: int) -> list[PlayedGame]:
    """The first ones that differ, and in which the player moved."""
    different: dict[object, PlayedGame] = {}
    for game in games:
        if _own_plies(game, seat):
            different.setdefault((game.fixture.side_of(seat), game.moves), game)
    return list(different.values())[:most]


def review(game: PlayedGame, seat: int) -> ReviewedGame:
    positions = list(accumulate(game.moves, Position.play, initial=Position(game.end.variant)))
    moves = {ply: review_move(positions[ply], game.moves[ply]) for ply in _own_plies(game, seat)}
    return ReviewedGame(game.fixture.number, moves)


def describe(name: str, games: Sequence[ReviewedGame]) -> Iterator[str]:
    by_phase = {
        phase: [game.moves[ply] for game in games for ply in range(81)[plies] if ply in game.moves]
        for phase, plies in PLIES.items()
    }
    lost = {phase: sum(move.loss for move in moves) for phase, moves in by_phase.items() if moves}
    worst = max(lost, key=lambda phase: lost[phase])
    sample = f"by a review of {len(games)} of its games"
    if not any(move.played.grade for move in by_phase[worst]) and lost[worst] < len(games):
        yield f"{name} gives up next to nothing in any phase, {sample}."
        return
    yield f"{name} gives up the most in the {_NAMES[worst]}, {sample}:"
    for phase, points in lost.items():
        plies = range(81)[PLIES[phase]]
        label = f"{_NAMES[phase]} (moves {plies[0] // 2 + 1} to {plies[-1] // 2 + 1})"
        yield (
            f"  {label:<29}{points / len(games):6.1f} points of expected score a game, "
            f"{points / len(by_phase[phase]):.1f} a move"
        )
    number, ply, move = max(
        ((game.number, *entry) for game in games for entry in game.moves.items()),
        key=lambda found: found[2].loss,
    )
    yield (
        f"  Its costliest was move {ply // 2 + 1} of game {number}: {move.played.move} scores "
        f"{move.played.score:.0f} of 100, and {move.best.move} scores {move.best.score:.0f}."
    )


def _own_plies(game: PlayedGame, seat: int) -> list[int]:
    plies = range(game.fixture.side_of(seat) is Mark.O, len(game.moves), 2)
    return [ply for ply in plies if ply >= len(game.fixture.opening)]
