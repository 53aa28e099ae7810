from dataclasses import replace

import pytest

from games.ai import Proof
from games.ai.puzzles import TooHardError, hint, judge, missed_win_length, solution
from games.ai.puzzles.solver import Solver
from games.ai.review import Grade, MoveReview, Verdict
from games.engine import Mark, Position, Variant
from tests.games.ai.puzzles import minimax
from tests.vectors import ENDGAMES, position_of, random_game


def endings(variant):
    """Positions of random games that are small enough for the plain minimax."""
    for seed in range(12):
        position = Position(variant)
        for move in random_game(seed, variant):
            if minimax.open_cells(position) <= 8:
                yield position
            position = position.play(move)


def test_it_finds_exactly_the_winning_moves_of_the_solved_endgames():
    for vector in ENDGAMES:
        position = position_of(vector)
        found = {str(move) for move in Solver(position.turn).winning_moves(position)}
        assert found == {move for move, value in vector["values"].items() if value == 1}


@pytest.mark.parametrize("variant", Variant)
def test_distances_are_exact_for_either_side(variant):
    solvers, seen = {side: Solver(side) for side in Mark}, set()
    for position in endings(variant):
        for side, solver in solvers.items():
            plies = solver.plies_to_win(position)
            assert plies == minimax.plies_to_win(side, position)
            seen.add(plies)
    assert seen >= {None, 1, 2, 3, 4, 5}


@pytest.mark.parametrize("variant", Variant)
def test_any_win_is_accepted_and_met_by_the_longest_defence_and_a_slip_is_refuted(variant):
    slower_wins = slips = 0
    for position in endings(variant):
        side = position.turn
        if not (quickest := minimax.plies_to_win(side, position)):
            continue
        assert len(solution(position)) == quickest
        for move in position.legal_moves:
            after, judgement = position.play(move), judge(position, move)
            plies = minimax.plies_to_win(side, after)
            assert judgement.is_right == (plies is not None)
            assert (judgement.reply is None) == bool(after.outcome)
            if judgement.reply:
                left = minimax.plies_to_win(side, after.play(judgement.reply))
                assert left == (plies and plies - 1)
            slower_wins += bool(plies and plies >= quickest)
            slips += plies is None
    assert slower_wins
    assert slips


def test_it_gives_up_when_its_budget_is_spent():
    with pytest.raises(TooHardError):
        Solver(Mark.X, budget=1000).plies_to_win(Position())


def test_a_hint_narrows_the_choice_to_the_same_two_moves_every_time():
    position = position_of(ENDGAMES[0])
    assert len(hint(position)) == 2 < len(position.legal_moves)
    assert solution(position)[0] in hint(position)
    assert hint(position) == hint(position) == sorted(hint(position))


def test_a_review_is_not_taken_at_its_word():
    position = position_of(ENDGAMES[0])
    best, slip = Verdict("e9", 100, Proof.WIN), Verdict("e3", 40, None, Grade.BLUNDER)
    review = MoveReview(position.turn, slip, (best, slip), ("e9",))
    assert missed_win_length(position, review) == (len(solution(position)) + 1) // 2
    assert missed_win_length(position, replace(review, played=replace(slip, move="e9"))) is None

    lost = position.play("e9")
    played = replace(slip, move=str(lost.legal_moves[0]))
    assert missed_win_length(lost, replace(review, played=played)) is None
