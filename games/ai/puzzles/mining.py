"""Finds puzzles in the endings of games that the computer plays against itself."""

import math
import random
from collections import Counter
from collections.abc import Iterator
from itertools import product

from games.ai.kernels.rules import MAX_MOVES
from games.ai.levels import choose_move
from games.ai.puzzles.collection import Goal, Puzzle
from games.ai.puzzles.judge import solution
from games.ai.puzzles.proof import shape_of
from games.ai.puzzles.solver import BUDGET, Solver, TooHardError, own_moves
from games.ai.puzzles.themes import themes_of
from games.engine import Move, Position, Variant

LONG = 7  # puzzles of this length or more are one kind
KINDS = tuple(product(Variant, range(1, LONG + 1)))

#: Far below what a player's move may cost, so that no detour from the solution runs out.
_MINING_BUDGET = BUDGET // 25
_FEWEST_CHOICES = 3
#: A save is over in one move, so it needs more to be hard to guess.
_FEWEST_CHOICES_IN_A_SAVE = 4
_LEVELS = (3, 4)  # these make the slips that leave a narrow win
_RANDOM_OPENING_PLIES = 4
_ENDING_PLIES = 20


def mine(each: int, seed: int, goal: Goal = Goal.WIN) -> Iterator[Puzzle]:
    """Find this many puzzles of each kind, all from different games."""
    rng = random.Random(seed)
    wanted = Counter(dict.fromkeys(KINDS, each))
    shapes: set[Position] = set()
    find = _wins_in if goal is Goal.WIN else _saves_in
    while wanted := +wanted:
        variant, _ = rng.choice(list(wanted))
        found = find(_self_play(variant, rng), {n for v, n in wanted if v is variant})
        puzzle = max(found, key=lambda one: wanted[_kind(one)], default=None)
        if puzzle and (shape := shape_of(puzzle.position)) not in shapes:
            shapes.add(shape)
            wanted[_kind(puzzle)] -= 1
            yield puzzle


def _kind(puzzle: Puzzle) -> tuple[Variant, int]:
    return puzzle.variant, min(puzzle.length, LONG)


def _self_play(variant: Variant, rng: random.Random) -> list[tuple[Position, Move]]:
    position, turns = Position(variant), []
    level, seed = rng.choice(_LEVELS), rng.getrandbits(32)
    while not position.outcome:
        if position.ply < _RANDOM_OPENING_PLIES:
            move = rng.choice(position.legal_moves)
        else:
            move = choose_move(position, level, seed)
        turns.append((position, move))
        position = position.play(move)
    return turns


def _wins_in(turns: list[tuple[Position, Move]], lengths: set[int]) -> Iterator[Puzzle]:
    """A game's forced wins, from its end backwards, for as long as they can be solved."""
    longest = MAX_MOVES if LONG in lengths else 2 * max(lengths)
    for position, _ in reversed(turns[-_ENDING_PLIES:]):
        if len(position.legal_moves) < _FEWEST_CHOICES:
            continue
        solver = Solver(position.turn, _MINING_BUDGET)
        try:
            length = own_moves(solver.plies_to_win(position, longest) or 0)
            if min(length, LONG) not in lengths or len(solver.winning_moves(position)) > 1:
                continue
            odds = list(_odds_along(solver, position))
        except TooHardError:
            return
        # A long win in which nearly any move will do is a chore.
        if 2 * sum(chance < 1 for chance in odds) >= length:
            yield _puzzle(turns, position, Goal.WIN, length, _rating(len(odds), math.prod(odds)))


def _saves_in(turns: list[tuple[Position, Move]], lengths: set[int]) -> Iterator[Puzzle]:
    """Likewise, the positions in which one move draws and all the others lose."""
    for position, _ in reversed(turns[-_ENDING_PLIES:]):
        if (choices := len(position.legal_moves)) < _FEWEST_CHOICES_IN_A_SAVE:
            continue
        try:
            if Solver(position.turn, _MINING_BUDGET).wins(position):
                continue
            losing = Solver(position.turn.other, _MINING_BUDGET).losing_moves(position)
        except TooHardError:
            return
        length = own_moves(max(losing.values(), default=0))
        if len(losing) == choices - 1 and min(length, LONG) in lengths:
            yield _puzzle(turns, position, Goal.SAVE, length, _rating(length + 1, 1 / choices))


def _puzzle(
    turns: list[tuple[Position, Move]], position: Position, goal: Goal, length: int, rating: int
) -> Puzzle:
    history = "".join(str(move) for _, move in turns[: position.ply])
    themes = themes_of(position, solution(position, goal))
    return Puzzle(position.variant, length, rating, history, themes)


def _odds_along(solver: Solver, position: Position) -> Iterator[float]:
    """At each of the winner's turns in the solution, the share of the moves that keep the win."""
    attacker = position.turn
    for move in solver.best_line(position):
        if position.turn is attacker:
            yield len(solver.winning_moves(position)) / len(position.legal_moves)
        position = position.play(move)


def _rating(moves_ahead: int, odds: float) -> int:
    """An estimate: from how far one must look ahead, and how rarely guessing would succeed."""
    return round(400 + 130 * moves_ahead - 60 * math.log2(odds))
