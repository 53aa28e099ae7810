import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.ratings.glicko import MAX_DEVIATION, Glicko

ratings = st.builds(Glicko, st.floats(0, 3500), st.floats(30, 350), st.floats(0.03, 0.12))


def test_the_worked_example_of_glickmans_paper():
    games = [(Glicko(1400, 30), 1), (Glicko(1550, 100), 0), (Glicko(1700, 300), 0)]
    after = Glicko(1500, 200, 0.06).after_games(games)
    assert after.rating == pytest.approx(1464.06, abs=0.02)
    assert after.deviation == pytest.approx(151.52, abs=0.02)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


@given(ratings, ratings)
def test_a_win_gains_a_loss_costs_and_a_draw_is_between(player, opponent):
    lost, drew, won = (player.after_games([(opponent, score)]).rating for score in (0, 0.5, 1))
    assert lost < player.rating < won
    assert lost < drew < won


def test_a_dozen_even_games_settle_a_new_rating():
    player = Glicko()
    assert player.is_provisional
    for game in range(12):
        player = player.after_games([(Glicko(1500, 60), game % 2)])
    assert not player.is_provisional


def test_rest_makes_a_rating_less_certain_up_to_a_limit():
    settled = Glicko(1800, 60)
    assert settled.after_rest(0) == settled
    assert settled.after_rest(1).deviation == pytest.approx(60.9, abs=0.01)
    assert settled.after_rest(10_000) == Glicko(1800, MAX_DEVIATION)
