from itertools import pairwise
from statistics import fmean

import pytest

from games.ai import LEVELS, choose_move
from games.ai.ladder import RUNGS, choose_move_at, level_rating, nearest_rating
from games.ai.match.statistics import summarise
from games.engine import Position, Variant
from tests.vectors import GAMES
from tools.calibration import ladder
from tools.calibration.beginner import play_against_random

every_variant = pytest.mark.parametrize("variant", Variant)


def ratings_in(variant):
    return [rung.ratings[variant] for rung in RUNGS]


@every_variant
def test_the_ladder_climbs_from_level_1_to_level_5_in_small_steps(variant):
    ratings = ratings_in(variant)
    assert all(0 < higher - lower <= 200 for lower, higher in pairwise(ratings))
    levels = [level_rating(level, variant) for level in LEVELS]
    assert levels == sorted(levels)
    assert (levels[0], levels[-1]) == (ratings[0], ratings[-1])


@every_variant
def test_any_rating_finds_its_nearest_rung(variant):
    ratings = ratings_in(variant)
    assert nearest_rating(-5000, variant) == ratings[0]
    assert nearest_rating(10**9, variant) == ratings[-1]
    for lower, higher in pairwise(ratings):
        assert nearest_rating((lower + higher) / 2, variant) == lower
        assert nearest_rating((lower + higher) / 2 + 0.5, variant) == higher


@every_variant
@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_levels_rating_plays_that_levels_moves(variant, level):
    position, rating = Position(variant), level_rating(level, variant)
    while not position.outcome:
        move = choose_move_at(position, rating, seed=1)
        assert move == choose_move(position, level, seed=1)
        position = position.play(move)
    with pytest.raises(ValueError, match="the game is over"):
        choose_move_at(position, rating)


def test_no_rung_from_level_2_up_misses_a_win_at_once():
    game = next(game for game in GAMES if game["reason"] == "line")
    position = Position(game["variant"]).play(*game["moves"].split()[:-1])
    for rating in ratings_in(position.variant):
        if rating >= level_rating(2, position.variant):
            outcome = position.play(choose_move_at(position, rating, seed=1)).outcome
            assert outcome.winner is position.turn


@every_variant
def test_the_beginner_takes_boards_but_is_not_far_above_random_moves(variant):
    result, passes = play_against_random(variant, 30)
    assert 0.6 <= result.score <= 0.8
    assert 0 < fmean(passes) < 0.1


def test_ratings_add_up_the_steps():
    ten_to_one = summarise([(1, 1)] * 10 + [(0, 0)])
    three_to_one = summarise([(1, 0.5)])
    assert ladder.ratings_from([ten_to_one, three_to_one]) == [400, 800, 990]


def test_a_calibration_is_resumed_where_it_stopped(tmp_path):
    step = LEVELS[3], RUNGS[7].style, Variant.STANDARD
    ladder.measure_step(*step, 2, tmp_path)
    assert ladder.measure_step(*step, 4, tmp_path) == ladder.measure_step(*step, 4)
    (record,) = tmp_path.iterdir()
    record.write_text("[[0.25, 0.25]]")  # no game ends so
    assert ladder.measure_step(*step, 1, tmp_path).score == 0.25


def test_a_calibration_fails_when_a_step_is_too_wide(monkeypatch, capsys):
    monkeypatch.setattr(ladder, "RUNGS", [RUNGS[0], RUNGS[9]])
    with pytest.raises(SystemExit, match="1"):
        ladder.main(["--pairs", "2"])
    printed = capsys.readouterr()
    assert "most-boards, rung 2, 4 games: +4 =0 -0" in printed.out
    assert "not between 0 and 200 Elo" in printed.err


def test_the_edge_is_measured_for_the_rungs_asked_for(capsys):
    ladder.main(["--edge", "7", "--pairs", "2"])
    headings = [line.split(":")[0] for line in capsys.readouterr().out.splitlines()]
    assert headings == [f"{variant}, rung 7, 4 games" for variant in Variant]
