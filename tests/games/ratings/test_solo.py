import random
from statistics import fmean

import pytest

from games.ai.ladder import RUNGS, level_rating
from games.engine import Mark, Variant
from games.ratings.solo import FLOOR, Solo
from tools.calibration.match_me import play_career

SETTLED = Solo(rating=1200, games=50)


@pytest.mark.parametrize("variant", Variant)
@pytest.mark.parametrize("mark", Mark)
def test_a_newcomer_meets_level_2_or_a_little_less(variant, mark):
    assert 0 <= level_rating(2, variant) - Solo().opponent(variant, mark) <= 200


def test_a_rating_is_provisional_for_ten_games():
    solo, flags = Solo(), []
    for _ in range(12):
        flags.append(solo.is_provisional)
        solo = solo.after(0.5, 800, Mark.X)
    assert flags == [True] * 10 + [False] * 2


def test_a_win_never_costs_and_a_loss_never_pays():
    rng = random.Random(1)
    for _ in range(2000):
        solo = Solo(rng.randint(FLOOR, 3500), rng.randint(0, 40), rng.randint(-9, 9))
        opponent, mark = rng.randint(400, 3000), rng.choice(list(Mark))
        loss, draw, win = (solo.after(score, opponent, mark).rating for score in (0, 0.5, 1))
        assert FLOOR <= loss <= solo.rating <= win
        assert loss <= draw <= win


def test_a_win_as_o_is_worth_more_and_x_gets_the_stronger_opponent():
    assert SETTLED.after(1, 1200, Mark.O).rating > SETTLED.after(1, 1200, Mark.X).rating
    strong = Solo(rating=2000)
    assert strong.opponent(Variant.STANDARD, Mark.X) > strong.opponent(Variant.STANDARD, Mark.O)


def test_a_run_counts_like_results_and_a_draw_ends_it():
    solo, runs = SETTLED, []
    for score in (1, 1, 0, 0, 0, 0.5, 1):
        solo = solo.after(score, 1200, Mark.X)
        runs.append(solo.run)
    assert runs == [1, 2, -1, -2, -3, 0, 1]


def test_a_run_speeds_the_rating_only_in_games_that_were_in_doubt():
    on_a_run = Solo(SETTLED.rating, SETTLED.games, run=9)
    assert SETTLED.after(1, 1260, Mark.X).rating == 1220
    assert on_a_run.after(1, 1260, Mark.X).rating == 1260
    assert on_a_run.after(1, 1000, Mark.X).rating == SETTLED.after(1, 1000, Mark.X).rating


@pytest.mark.parametrize("variant", Variant)
def test_ten_wins_reach_the_top_of_the_ladder_and_three_losses_its_foot(variant):
    def opponent_after(scores):
        solo = Solo()
        for score in scores:
            solo = solo.after(score, solo.opponent(variant, Mark.X), Mark.X)
        return solo.opponent(variant, Mark.X)

    assert opponent_after([1] * 10) == level_rating(5, variant)
    assert opponent_after([0] * 3) == level_rating(1, variant)


@pytest.mark.parametrize("rung", RUNGS[1:-1:3])
def test_a_player_who_wins_by_the_odds_soon_scores_about_half(rung):
    rng, settled = random.Random(1), []
    for _ in range(50):
        solo = Solo()
        for game in range(30):
            opponent = solo.opponent(Variant.STANDARD, Mark.X)
            score = float(rng.random() < 1 / (1 + 10 ** ((opponent - rung.standard) / 400)))
            solo = solo.after(score, opponent, Mark.X)
            settled += [score] * (game >= 10)
    assert 0.45 < fmean(settled) < 0.55


def test_real_games_lift_a_strong_player_to_its_level():
    _, rating = play_career("level:4", Variant.STANDARD, "xo", seed=0, games=16)
    assert abs(rating - level_rating(4, Variant.STANDARD)) < 300
