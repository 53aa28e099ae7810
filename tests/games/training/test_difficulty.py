"""Puzzles' ratings learn from players' results."""

import random
import statistics
from datetime import UTC, date, datetime, timedelta
from functools import partial

import pytest

from games.ai.puzzles import shipped_puzzles
from games.models import LearntRating, PuzzleRating
from games.players.actions.erase import erase_player
from games.players.actions.merge import merge_guest
from games.ratings.glicko import Glicko
from games.training.puzzles import actions
from games.training.puzzles.difficulty import MOST_IN_A_DAY, Difficulty
from games.training.puzzles.queries.exercises import daily, find_exercise, themed
from games.training.puzzles.queries.standing import next_rated, stock_for
from tests.accounts.factories import account
from tests.factories import client_of, guest, race
from tests.games.training.factories import rated_exercises, solution_of, solve, wrong_move

pytestmark = pytest.mark.django_db

NOON = datetime(2026, 3, 10, 12, tzinfo=UTC)
TOMORROW = NOON + timedelta(days=1)
PUZZLE = next(rated_exercises(2))


def regular(player=None, rating=PUZZLE.rating):
    player = player or guest()
    PuzzleRating.objects.create(player=player, rating=rating, deviation=70)
    return player


def shown(now):
    return find_exercise(PUZZLE.slug, None, now).rating


def learnt():
    return list(LearntRating.objects.values_list("puzzle", "rating", "deviation"))


@pytest.mark.parametrize(("act", "sign"), [(solve, -1), (actions.note_wrong_move, 1)])
def test_a_solve_lowers_it_and_a_failure_raises_it_from_the_next_day(act, sign):
    act(regular(), PUZZLE, NOON)
    assert shown(NOON) == PUZZLE.rating
    assert (shown(TOMORROW) - PUZZLE.rating) * sign > 20


def test_the_next_player_is_set_it_and_rated_by_what_it_has_learnt():
    LearntRating.objects.create(
        puzzle=PUZZLE.key, rating=2600, deviation=50, earlier_rating=2600, changed_on=NOON.date()
    )
    player = regular(rating=2600)
    exercise = next(one for one in stock_for(player, TOMORROW) if one.key == PUZZLE.key)
    actions.note_hint(player, exercise, TOMORROW)
    assert next_rated(player, TOMORROW).rating == player.puzzle_attempts.get().puzzle_rating == 2600


def test_steps_that_are_sent_again_teach_nothing_more():
    """As an outbox sends them, if it never heard the answers."""
    client, line = client_of(regular()), solution_of(PUZZLE)
    steps = [{"move": wrong_move(PUZZLE)}, {"move": line[0]}]
    steps.append({"line": " ".join(line[:2]), "move": line[2]})
    after_each = []
    for step in steps * 2:
        assert "isRight" in client.post(f"{PUZZLE.get_absolute_url()}move/", step).json()
        after_each.append(learnt())
    assert after_each[0]
    assert after_each == [after_each[0]] * 6


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("solvers", [1, 2])
def test_results_that_come_at_once_count_once_for_each_player(solvers):
    strong = partial(regular, rating=PUZZLE.rating + 400)
    for _ in range(solvers):
        solve(strong(), PUZZLE, NOON)
    one_by_one = learnt()
    LearntRating.objects.all().delete()
    players = [strong() for _ in range(solvers)]
    race(*[partial(solve, player, PUZZLE, NOON) for player in players * 2])
    assert learnt() == one_by_one


def test_signing_in_and_leaving_change_nothing():
    visitor, member = regular(), regular(account())
    solve(visitor, PUZZLE, NOON)
    before = learnt()
    merge_guest(visitor, member)
    solve(member, PUZZLE, NOON)
    erase_player(member, NOON)
    assert learnt() == before != []


def test_nothing_is_learnt_from_a_newcomer_a_daily_or_one_who_has_met_the_puzzle():
    solve(guest(), PUZZLE, NOON)
    solve(regular(), daily(NOON.date()), NOON)
    puzzle = shipped_puzzles()[PUZZLE.key]
    solve(player := regular(), themed(puzzle, puzzle.themes[0]), NOON)
    solve(player, PUZZLE, NOON)
    assert learnt() == []


def test_no_crowd_moves_it_far_in_a_day():
    for _ in range(10):
        actions.note_solution(regular(rating=2500), PUZZLE, NOON)
    assert shown(TOMORROW) == PUZZLE.rating + MOST_IN_A_DAY


@pytest.mark.parametrize("error", [-300, 0, 300])
def test_it_finds_the_true_difficulty(error):
    """100 tries, two a day, by players who are set it for its rating."""
    rng, misses = random.Random(error), []
    for _ in range(40):
        difficulty = Difficulty.estimated(1200 + error)
        for number in range(100):
            day = date(2026, 1, 1) + timedelta(days=number // 2)
            strength = rng.gauss(difficulty.shown_on(day), 100)
            score = rng.random() < 1 / (1 + 10 ** ((1200 - strength) / 400))
            difficulty = difficulty.after_try(Glicko(rng.gauss(strength, 70), 70), score, day)
        misses.append(abs(difficulty.rating - 1200))
    assert statistics.mean(misses) < 50
