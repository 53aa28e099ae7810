from itertools import accumulate

import numba
import numpy as np
import pytest

from games.ai.kernels import rules
from games.ai.perft import partial_counts
from games.engine import MOVES, Move, Position, Variant
from tests.vectors import GAMES, PERFT, position_of, random_game

list_moves, play = numba.njit(rules.list_moves), numba.njit(rules.play)


def legal_moves(state):
    moves = np.zeros(rules.MAX_MOVES, np.int8)
    return tuple(MOVES[index] for index in moves[: list_moves(state, moves)])


def result(state):
    mover, opponent = "ox" if state["turn"] == 0 else "xo"
    return {rules.WIN: mover, rules.DRAW: "draw", rules.LOSS: opponent}[state["result"]]


def boards(state):
    masks = {"x": state["won"][0], "o": state["won"][1], "=": state["closed"]}
    return "".join(
        next((sign for sign, mask in masks.items() if mask >> board & 1), ".") for board in range(9)
    )


def test_whole_games_match_the_vectors():
    for game in GAMES:
        state, counts = rules.state_of(Position(game["variant"])), []
        for move in game["moves"].split():
            counts.append(len(legal_moves(state)))
            play(state, Move.parse(move).index)
        assert counts == game["legal_counts"]
        assert (result(state), boards(state)) == (game["result"], game["boards"])
        assert legal_moves(state) == ()


@pytest.mark.parametrize("variant", Variant)
def test_random_games_match_the_rules_package(variant):
    for seed in range(150):
        position = Position(variant)
        state = rules.state_of(position)
        for move in random_game(seed, variant):
            assert state.tobytes() == rules.state_of(position).tobytes()
            assert legal_moves(state) == position.legal_moves
            play(state, move.index)
            position = position.play(move)
        assert result(state) == position.outcome.result


def test_a_move_that_ends_all_hope_is_found_whenever_there_is_one():
    move_ending_all_hope, found = numba.njit(rules.move_ending_all_hope), 0
    for seed in range(60):
        moves = random_game(seed, Variant.STANDARD)
        for position in accumulate(moves[:-1], Position.play, initial=Position()):
            if position._can_make_line(other := position.turn.other):
                legal = position.legal_moves
                enders = [m.index for m in legal if not position.play(m)._can_make_line(other)]
                assert move_ending_all_hope(rules.state_of(position)) in (enders or [rules.NO_MOVE])
                found += bool(enders)
    assert found >= 50


def test_perft_of_late_positions():
    for vector in PERFT:
        counts = [sum(partial_counts(position_of(vector), depth)) for depth in (1, 2, 3, 4)]
        assert counts == vector["nodes"]


@pytest.mark.parametrize("variant", Variant)
def test_perft_from_the_start(variant):
    counts = [sum(partial_counts(Position(variant), depth)) for depth in range(8)]
    assert counts == [1, 81, 720, 6336, 55080, 473256, 4020960, 33782544]


def test_perft_beyond_the_end_of_the_game():
    assert sum(partial_counts(position_of(GAMES[0]), 1)) == 0
    assert sum(partial_counts(Position(), 82)) == 0
