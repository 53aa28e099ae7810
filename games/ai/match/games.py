"""Openings, and playing a game out from one."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from games.engine import Mark, Move, Position, Variant

RANDOM_OPENING_PLIES = 4
SOUND_OPENING_PLIES = 6

#: Given the position and the moves that led to it, a player names its move.
Chooser: TypeAlias = Callable[[Position, Sequence[Move]], Move]
Opening: TypeAlias = Callable[[random.Random], list[Move]]


def random_opening(rng: random.Random) -> list[Move]:
    moves: list[Move] = []
    while len(moves) < RANDOM_OPENING_PLIES:
        moves.append(rng.choice(Position().play(*moves).legal_moves))
    return moves


def sound_opening(rng: random.Random) -> list[Move]:
    """`e5`, then each empty board is answered in its own cell, and any other at random."""
    moves = [Move.parse("e5")]
    while len(moves) < SOUND_OPENING_PLIES:
        board = moves[-1].cell
        if any(move.board == board for move in moves):
            moves.append(rng.choice(Position().play(*moves).legal_moves))
        else:
            moves.append(Move(board, board))
    return moves


#: Each kind of match takes its openings from these in turn.
OPENINGS: dict[str, tuple[Opening, ...]] = {
    "mixed": (random_opening, sound_opening),
    "random": (random_opening,),
    "sound": (sound_opening,),
    "empty": (lambda _rng: [],),
}


def draw_openings(kind: str, count: int, rng: random.Random) -> list[list[Move]]:
    makers = OPENINGS[kind]
    return [makers[i % len(makers)](rng) for i in range(count)]


def moves_played(
    x: Chooser, o: Chooser, variant: Variant, opening: Sequence[Move]
) -> Iterator[Move]:
    """Each move after the opening, until the game ends or a player raises."""
    moves = list(opening)
    position = Position(variant).play(*moves)
    while not position.outcome:
        move = (x if position.turn is Mark.X else o)(position, moves)
        position = position.play(move)
        moves.append(move)
        yield move


def points_of(side: Mark, winner: Mark | None) -> float:
    return {side: 1, None: 0.5, side.other: 0}[winner]
