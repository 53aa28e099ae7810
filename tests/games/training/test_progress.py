"""Streaks, and what becomes of progress at a sign-in, a download and a deletion."""

from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from django.utils import timezone

from games.models import PassedLesson, Player, PuzzleAttempt, PuzzleRating
from games.players.actions.erase import clear_idle_guests, erase_player
from games.players.actions.merge import merge_guest
from games.training.lessons.actions import pass_lesson
from games.training.puzzles import actions
from games.training.puzzles.days import at_offset
from games.training.puzzles.queries.exercises import daily
from games.training.puzzles.queries.standing import standing_of
from games.training.puzzles.queries.streaks import longest_streak
from tests.accounts.factories import account
from tests.factories import client_of, guest, race, refused
from tests.games.training.factories import rated_exercises, solve

pytestmark = pytest.mark.django_db

NOON = datetime(2026, 3, 10, 12, tzinfo=UTC)
TODAY = NOON.date()
FIRST, SECOND, *_ = rated_exercises(2)


def solve_dailies(player, *days_ago):
    for days in days_ago:
        then = NOON - timedelta(days=days)
        solve(player, daily(then.date()), then)


def rows():
    return [model.objects.count() for model in (PassedLesson, PuzzleAttempt, PuzzleRating)]


def test_a_years_daily_puzzles_all_differ():
    assert len({daily(TODAY + timedelta(days=n)).history for n in range(365)}) == 365


@pytest.mark.parametrize(
    ("days_ago", "streak"), [((0, 1, 2), 3), ((1, 2), 2), ((0, 2, 3), 1), ((2, 3), 0), ((0, 0), 1)]
)
def test_a_streak_is_the_days_in_a_row_up_to_today_or_yesterday(days_ago, streak):
    player = guest()
    solve_dailies(player, *days_ago)
    assert standing_of(player, NOON).streak == streak


@pytest.mark.parametrize(
    ("days_ago", "longest"),
    [((), 0), ((0, 1, 3), 2), ((0, 5, 6, 7, 9), 3), ((0, 1, *range(28, 33)), 5)],
)
def test_the_longest_streak_may_have_ended_long_ago(days_ago, longest):
    player = guest()
    solve_dailies(player, *days_ago)
    solve(player, daily(TODAY - timedelta(days=4)), NOON)  # too late to join any
    assert longest_streak(player) == longest


@pytest.mark.parametrize(("hours", "streak"), [(12.5, 1), (13.5, 0)])
def test_a_daily_puzzle_counts_until_an_hour_after_midnight(hours, streak):
    player = guest()
    solve(player, daily(TODAY), NOON + timedelta(hours=hours))
    assert standing_of(player, NOON + timedelta(days=1)).streak == streak


def test_copying_the_solution_makes_no_streak_but_looking_afterwards_keeps_it():
    copier, solver = guest(), guest()
    solve_dailies(solver, 0)
    for player in copier, solver:
        actions.note_solution(player, daily(TODAY), NOON)
        solve_dailies(player, 0)
    assert [standing_of(player, NOON).streak for player in (copier, solver)] == [0, 1]


@pytest.mark.parametrize("hours", [-12, -8, 0, 5.75, 13, 14])
@pytest.mark.parametrize("utc_hour", [0, 5, 11, 19, 23])
def test_a_daily_habit_keeps_its_streak_when_days_stop_being_utcs(hours, utc_hour):
    player, today = guest(), NOON.replace(hour=utc_hour)
    for days in 3, 2, 1:
        solve(player, daily(TODAY - timedelta(days=days)), today - timedelta(days=days))
    now = at_offset(today, int(hours * 60))
    assert standing_of(player, now).streak == 3
    for then in now, now + timedelta(days=1):
        solve(player, daily(then.date()), then)
    # In the west, the first of these may be a puzzle that was solved already.
    assert standing_of(player, then).streak == standing_of(player, then).solved >= 4


@pytest.mark.parametrize("hours", [-12, 0, 14])
@pytest.mark.parametrize("local_hour", [2, 23])
def test_a_missed_day_ends_a_streak_in_every_time_zone(hours, local_hour):
    player, first = guest(), at_offset(NOON, hours * 60).replace(hour=local_hour)
    solve(player, daily(first.date()), first)
    third = (first + timedelta(days=2)).replace(hour=2)
    assert standing_of(player, third).streak == 0
    solve(player, daily(third.date()), third)
    assert standing_of(player, third).streak == 1


def test_signing_in_does_not_unsee_a_solution():
    visitor, member = guest(), account()
    actions.note_wrong_move(member, daily(TODAY), NOON)
    actions.note_solution(visitor, daily(TODAY), NOON)
    merge_guest(visitor, member)
    solve_dailies(member, 0)
    assert standing_of(member, NOON).streak == 0


def test_a_merge_joins_streaks_and_lessons_and_rates_each_puzzle_once():
    visitor, member, twin = guest(), account(), guest()
    solve_dailies(member, 2, 3)
    solve_dailies(visitor, 0, 1, 2)
    actions.note_solution(member, daily(TODAY), NOON)
    for player, lesson in (visitor, "sending"), (visitor, "ties"), (member, "ties"):
        pass_lesson(player, lesson, NOON)
    for player in member, twin:
        actions.note_wrong_move(player, FIRST, NOON)
    actions.note_hint(member, SECOND, NOON)
    for player in visitor, twin:
        solve(player, FIRST)
        solve(player, SECOND)

    for _ in range(2):
        merge_guest(visitor, member)
        standing = standing_of(member, NOON)
        assert (standing.streak, standing.solved) == (4, 6)
        assert standing.rating == standing_of(twin, NOON).rating
        assert sorted(one.lesson for one in member.passed_lessons.all()) == ["sending", "ties"]
    twin.delete()
    assert rows() == [2, 6, 1]


def test_a_request_that_a_sign_in_overtakes_leaves_nothing_on_the_old_guest():
    visitor = guest()
    merge_guest(visitor, account())
    with refused("try-again"):
        solve(visitor, FIRST)
    assert rows() == [0, 0, 0]


@pytest.mark.django_db(transaction=True)
def test_two_tabs_that_finish_at_once_are_rated_once():
    player, alone = guest(), guest()
    solve(alone, FIRST)
    race(*[partial(solve, player, FIRST)] * 2)
    assert standing_of(player, NOON) == standing_of(alone, NOON)


def test_progress_is_downloaded_and_erased_with_its_player():
    player, other = account(), guest()
    pass_lesson(player, "ties", NOON)
    solve(player, FIRST)
    solve(other, SECOND)
    data = client_of(player).get("/accounts/download/").json()
    assert [one["lesson"] for one in data["lessons"]] == ["ties"]
    assert [(one["puzzle"], one["score"]) for one in data["puzzles"]] == [(FIRST.key, 1)]
    assert round(data["puzzle_rating"]["rating"]) == standing_of(player, NOON).rating
    erase_player(player, NOON)
    assert rows() == [0, 1, 1]


def test_progress_keeps_an_idle_guest():
    learner, puzzler, _ = guest(), guest(), guest()
    pass_lesson(learner, "ties", NOON)
    solve_dailies(puzzler, 0)
    clear_idle_guests(timezone.now() + timedelta(days=90))
    assert set(Player.objects.all()) == {learner, puzzler}
