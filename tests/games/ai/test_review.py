from collections import Counter

import pytest

from games.ai import Proof, analyse
from games.ai.review import Grade, MoveReview, Verdict, accuracy, inquiry, review_move, summarise
from games.ai.review.inquiry import phase_of
from games.engine import Mark, Move, Position
from tests.games.ai.reviewed_games import BEFORE_B1, BEFORE_G9, random_moves, reviewed_games
from tests.vectors import ENDGAMES, position_of

pytestmark = pytest.mark.xdist_group("reviews")  # so that one worker reviews the shared games

PROOFS = {1: Proof.WIN, 0: Proof.DRAW, -1: Proof.LOSS}


def test_on_solved_endgames_exactly_the_moves_that_change_the_result_are_flagged():
    for endgame in ENDGAMES:
        position, values = position_of(endgame), endgame["values"]
        for move, value in values.items():
            played = review_move(position, Move.parse(move)).played
            assert bool(played.grade) == (value < max(values.values())), (endgame, move)
            assert played.proof in (None, PROOFS[value])
            assert bool(played.explanation) == bool(played.grade)


def test_a_forced_move_is_no_fault_even_when_it_loses():
    forced = [
        review_move(position, *position.legal_moves)
        for position, _ in random_moves(range(20))
        if len(position.legal_moves) == 1
    ]
    assert any(review.played.proof is Proof.LOSS for review in forced)
    assert not any(review.played.grade for review in forced)


def test_a_losing_move_that_the_first_search_likes_is_not_called_good():
    position = Position().play(*BEFORE_B1.split())
    first = analyse(position, phase_of(position).search, until_proven=True)
    assert next(o.score for o in first.moves if str(o.move) == "b4") > first.best.score - 0.05
    review = review_move(position, Move.parse("b1"))
    b4 = next(option for option in review.options if option.move == "b4")
    assert (review.played.grade, b4.grade, b4.proof) == (Grade.BLUNDER, Grade.BLUNDER, Proof.LOSS)
    good = [option.move for option in review.options if not option.grade]
    assert good
    for move in good:
        assert analyse(position.play(move), until_proven=True).best.proof is Proof.DRAW


def test_every_move_that_is_called_good_has_had_a_search_of_its_own():
    for _, review in reviewed_games():
        assert review.played.searched
        assert review.played.grade is not Grade.UNCLEAR
        if review.played.grade:
            assert review.best.grade is None
            assert all(option.searched for option in review.options if not option.grade)
            assert all(bool(option.grade) == bool(option.explanation) for option in review.options)


def test_a_review_does_not_depend_on_what_was_reviewed_before():
    faults = [pair for pair in reviewed_games() if pair[1].played.grade]
    for position, review in faults[::-12]:
        assert review_move(position, Move.parse(review.played.move)) == review


def test_one_move_costs_a_bounded_number_of_expansions(monkeypatch):
    spent = []

    def counted(*arguments, **options):
        analysis = analyse(*arguments, **options)
        spent.append(analysis.expansions)
        return analysis

    monkeypatch.setattr(inquiry, "analyse", counted)
    inquiry._answer.cache_clear()
    review_move(Position().play(*BEFORE_G9.split()), Move.parse("g9"))
    late = inquiry.PHASES[-1]
    assert late.search < sum(spent) <= 2 * late.search + late.budget + late.long_search


def test_two_faults_in_a_row_share_a_long_search(monkeypatch):
    asked = Counter()

    def counted(question):
        if question.expansions == inquiry.phase_of(question.position).long_search:
            asked[question.position] += 1
        return answer(question)

    games, answer = reviewed_games()[:50], inquiry._answer
    monkeypatch.setattr(inquiry, "_answer", counted)
    for position, review in games:
        review_move(position, Move.parse(review.played.move))
    assert 2 in asked.values()


def test_a_late_move_in_a_game_that_is_all_but_lost_is_no_grave_fault():
    lost = [
        review
        for position, review in reviewed_games()
        if inquiry.phase_of(position).is_late and review.best.score < 30 and review.loss >= 10
    ]
    assert {review.played.grade for review in lost} == {Grade.INACCURACY}


def reviewed(side, best, played, grade=None):
    options = Verdict("a1", best, None), Verdict("a2", played, None, grade), Verdict("a3", 0, None)
    return MoveReview(Mark(side), options[1], options, ("a1",))


def test_accuracy_halves_with_ten_points_and_ignores_moves_without_a_choice():
    moves = [reviewed("x", 0, 0), reviewed("o", 0, 0), reviewed("x", 50, 40, Grade.MISTAKE)]
    assert summarise(moves).accuracy == {Mark.X: 25, Mark.O: None}


def test_a_move_counts_towards_accuracy_by_what_was_at_stake():
    slip = reviewed("x", 50, 40, Grade.MISTAKE)  # its other options give up 10 and 50
    assert accuracy([slip, reviewed("x", 60, 60)]) == 62
    assert accuracy([slip, reviewed("x", 15, 15)]) == 40


def test_the_turning_point_is_the_last_blunder_that_changed_who_was_ahead():
    moves = [
        reviewed("x", 90, 30, Grade.BLUNDER),
        reviewed("o", 70, 50, Grade.BLUNDER),
        reviewed("x", 35, 5, Grade.BLUNDER),
    ]
    assert summarise(moves).turning_point == 1


def test_without_such_a_blunder_it_is_the_costliest_fault():
    moves = [reviewed("x", 50, 50), reviewed("o", 50, 38, Grade.MISTAKE)]
    assert summarise([*moves, reviewed("x", 62, 56, Grade.INACCURACY)]).turning_point == 1
    assert summarise(moves[:1]).turning_point is None


def test_other_searches_during_a_pause_change_nothing():
    past_the_book = Position().play("b5", "e2", "b1", "a7", "g4", "d8")
    position, move, pauses = past_the_book, Move.parse("h5"), []
    inquiry._answer.cache_clear()
    paused = review_move(position, move, lambda: pauses.append(analyse(Position(), 1)))
    assert pauses
    inquiry._answer.cache_clear()
    assert paused == review_move(position, move)
