"""What a move does by the rules, and what the computer makes of it. For the guide's tests."""

import random
from functools import cache
from statistics import fmean
from typing import NamedTuple

from games.ai import analyse, choose_move
from games.ai.review.sequels import threatens
from games.engine import Mark, Position
from games.engine.grid import HAS_LINE
from games.training.strategy.chapters import CHAPTERS

POINTS = {point.slug: point for chapter in CHAPTERS.values() for point in chapter.points}

#: General advice is measured on this many games of each variant, and pairs of moves from them.
GAMES, PAIRS, FEWEST_PAIRS = 50, 100, 40
#: In expansions: for a move of a pair, and for a move that the guide shows.
GLANCE, SEARCH = 200, 5000


@cache
def seeded_positions(variant):
    """Those of games at levels 3 and 4 in which the mover has been sent to a board, shuffled."""
    positions = []
    for seed in range(GAMES):
        position = Position(variant)
        while not position.outcome:
            if position.forced_board is not None:
                positions.append(position)
            position = position.play(choose_move(position, 3 + seed % 2, seed))
    random.Random(0).shuffle(positions)
    return positions


@cache
def verdict(position, move, expansions=SEARCH):
    """On a move that does not end the game, from a search of its own."""
    return analyse(after(position, move), expansions, until_proven=True).verdict_on(move)


def score(position, move, expansions=SEARCH):
    """The mover's expected score, out of 100."""
    if outcome := after(position, move).outcome:
        return {position.turn: 100, None: 50}.get(outcome.winner, 0)
    return 100 * verdict(position, move, expansions).score


class Comparison(NamedTuple):
    share: float  # of the pairs that differ, those in which the first kind of move is better
    gain: float  # its mean lead

    @property
    def is_usually_better(self):
        return self.share >= 0.6 and self.gain > 0

    @property
    def is_better_more_often_than_not(self):
        return self.share > 0.5 and self.gain > 0


def compare(variant, first, second):
    """A random move of one kind against one of another, in positions that have both."""
    rng, leads = random.Random(0), []
    for position in seeded_positions(variant):
        ones = [move for move in position.legal_moves if first(position, move)]
        others = ones and [move for move in position.legal_moves if second(position, move)]
        if others:
            one, other = (score(position, rng.choice(moves), GLANCE) for moves in (ones, others))
            if abs(one - other) > 0.5:
                leads.append(one - other)
        if len(leads) == PAIRS:
            break
    assert len(leads) >= FEWEST_PAIRS
    return Comparison(fmean(lead > 0 for lead in leads), fmean(leads))


@cache
def after(position, move):
    return position.play(move)


def takes(position, move):
    return HAS_LINE[position.cells(position.turn)[move.board] | 1 << move.cell]


def blocks(position, move):
    theirs = position.cells(position.turn.other)[move.board]
    return HAS_LINE[theirs | 1 << move.cell] and not takes(position, move)


def waits(position, move):
    return not takes(position, move) and not blocks(position, move)


def makes_two(position, move):
    side, board = position.turn, move.board
    return not threatens(position, side, board) and threatens(after(position, move), side, board)


def wins(position, move):
    outcome = after(position, move).outcome
    return bool(outcome) and outcome.winner is position.turn


def gives_free_choice(position, move):
    return len(after(position, move).playable_boards) > 1


def can_take(position):
    return any(threatens(position, position.turn, board) for board in position.playable_boards)


def gives_board(position, move):
    """By sending the opponent to it."""
    return not gives_free_choice(position, move) and can_take(after(position, move))


def is_safe(position, move):
    return not gives_free_choice(position, move) and not gives_board(position, move)


def waits_safely(position, move):
    return waits(position, move) and is_safe(position, move)


def allows(deed):
    """The kind of move that has a reply of this kind."""
    return lambda position, move: bool(moves_that(after(position, move), deed))


def both(first, second):
    return lambda position, move: first(position, move) and second(position, move)


def never(kind):
    return lambda position, move: not kind(position, move)


def points_at(*boards):
    return lambda _, move: move.cell in boards


def moves_that(position, kind):
    return {move for move in position.legal_moves if kind(position, move)}


def boards_with_two(position, side):
    return {board for board in range(9) if threatens(position, Mark(side), board)}
