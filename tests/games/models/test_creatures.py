"""The twelve opponents, and each one's line held to its play."""

from functools import cache
from itertools import pairwise
from statistics import fmean

import pytest

from games.ai import LEVELS, Proof, analyse
from games.ai.ladder import RUNGS
from games.ai.puzzles import Goal, shipped_puzzles
from games.engine import Position, Variant
from games.models.creatures import CREATURES
from tests.vectors import ENDGAMES, GAMES, position_of

STYLES = {creature.key: creature.rung.style for creature in CREATURES}


def think(key, position):
    return STYLES[key].think(position, seed=1)


def after_move_of(key, position):
    return position.play(think(key, position).best.move)


@cache
def middle_games():
    games = [(game["variant"], game["moves"].split()) for game in GAMES[::2]]
    return [
        Position(variant).play(*moves[:ply])
        for variant, moves in games
        for ply in range(12, len(moves) - 8, 9)
    ]


@cache
def wins_in(length):
    """Positions with one winning move, which wins in so many."""
    puzzles = shipped_puzzles().values()
    return [one.position for one in puzzles if (one.goal, one.length) == (Goal.WIN, length)][::4]


def share_of_wins_found(key, length):
    def finds(position):
        best = analyse(position, until_proven=True).best
        assert best.proof is Proof.WIN
        return think(key, position).best.move == best.move

    return fmean(map(finds, wins_in(length)))


def given_away(key):
    """At each move, the score that it gives up by its own reckoning."""
    rankings = [think(key, position).moves for position in middle_games()]
    return [max(moves, key=lambda one: one.merit).score - moves[0].score for moves in rankings]


def share_of_slips(key):
    return fmean(loss >= 0.05 for loss in given_away(key))


def can_win(position):
    outcomes = (position.play(move).outcome for move in position.legal_moves)
    return any(outcome and outcome.winner is position.turn for outcome in outcomes)


@cache
def on_the_brink():
    """Positions where some moves let the reply win at once, and some do not."""
    games = [(game["variant"], game["moves"].split()) for game in GAMES]
    late = [Position(variant).play(*moves[:-2]) for variant, moves in games]
    return [one for one in late if len({can_win(one.play(move)) for move in one.legal_moves}) == 2]


def share_of_wins_handed_over(key):
    return fmean(can_win(after_move_of(key, position)) for position in on_the_brink())


def share_of_boards_taken(key):
    def takes(position, move):
        return position.play(move).boards[move.board] == position.turn

    chances = [one for one in middle_games() if any(takes(one, move) for move in one.legal_moves)]
    return fmean(takes(one, think(key, one).best.move) for one in chances)


def looks_as_far(one, other):
    return STYLES[one].expansions == STYLES[other].expansions


CLAIMS = {
    "Can miss a winning move.": lambda key: share_of_wins_found(key, 1) < 1,
    "Is drawn to any board that it can take.": lambda key: share_of_boards_taken(key) > 0.9,
    "Never looks at where it sends you.": lambda key: (
        not STYLES[key].expansions
        and share_of_wins_handed_over(key) > share_of_wins_handed_over("spider") == 0
    ),
    "Spots a quick win, but often plays on a whim.": lambda key: (
        share_of_wins_found(key, 2) == 1 and share_of_slips(key) > 0.25
    ),
    "Looks as far as Spider, and gives less away.": lambda key: (
        looks_as_far(key, "spider") and fmean(given_away(key)) < fmean(given_away("spider"))
    ),
    "Jumps on a win that is three moves away.": lambda key: share_of_wins_found(key, 3) > 0.95,
    "Finds most wins that are five moves away.": lambda key: share_of_wins_found(key, 5) > 0.75,
    "Looks as far as Fox, and seldom slips.": lambda key: (
        looks_as_far(key, "fox") and share_of_slips(key) < 0.1
    ),
    "Never plays a move that it thinks is poor.": lambda key: share_of_slips(key) == 0,
    "Plans several moves ahead.": lambda key: (
        fmean(len(think(key, one).best.line) >= 6 for one in middle_games()) > 0.9
    ),
    "Works out most endgames to the last move.": lambda key: (
        fmean(bool(think(key, position_of(one)).proof) for one in ENDGAMES) > 0.75
    ),
    "The strongest of all. Your hints come from it.": lambda key: (
        STYLES[key] is RUNGS[-1].style is LEVELS[max(LEVELS)]
    ),
}


@pytest.mark.parametrize("creature", CREATURES, ids=STYLES)
def test_its_line_is_true(creature):
    assert CLAIMS[str(creature.line)](creature.key)


@pytest.mark.parametrize("creature", CREATURES, ids=STYLES)
def test_its_line_is_not_true_of_every_opponent(creature):
    assert not CLAIMS[str(creature.line)]("snail" if creature.rung.style.expansions else "crab")


def test_twelve_rungs_are_named_in_order_with_the_levels_among_them():
    assert [rung.creature for rung in RUNGS if rung.creature] == list(STYLES)
    assert len(CREATURES) == len({creature.emblem for creature in CREATURES}) == 12
    assert [creature.level for creature in CREATURES if creature.level] == list(LEVELS)


@pytest.mark.parametrize("variant", Variant)
def test_no_step_between_them_is_wide(variant):
    ratings = [creature.rung.ratings[variant] for creature in CREATURES]
    assert all(100 < higher - lower < 300 for lower, higher in pairwise(ratings))
