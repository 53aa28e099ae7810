"""The daily puzzles that a site had set before they were graded, and the attempts at them."""

from datetime import date, timedelta

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.models import DailySchedule, Player
from games.training.puzzles import actions
from games.training.puzzles.queries.exercises import daily, daily_in
from games.training.puzzles.schedule import Schedule
from tests.factories import client_of

BEFORE = ("games", "0029_indexes_for_long_histories")
NOW = timezone.now()
#: An attempt for each day back, and then whether it is in the calendar and has its tries counted.
ATTEMPTS = [
    ({"score": 0}, (False, False)),
    ({"score": 1, "solved_at": NOW, "hinted": True, "revealed": True}, (True, True)),
    ({"score": 0.5, "solved_at": NOW, "hinted": True}, (True, False)),
    ({"score": 0, "solved_at": NOW}, (True, False)),
    ({"score": 0, "solved_at": NOW, "revealed": True}, (False, False)),
    ({"score": 0, "solved_at": NOW, "revealed": True, "streak_day": NOW.date()}, (True, False)),
    ({"hinted": True}, (False, False)),
    ({}, (False, True)),
]


def as_it_was(days_ago):
    return daily_in(Schedule(graded_from=date.max), NOW.date() - timedelta(days_ago))


def test_a_new_site_is_graded_from_its_start(db):
    assert not DailySchedule.objects.exists()


def test_days_keep_their_puzzles_and_no_result_is_made_up(transactional_db):
    try:
        MigrationExecutor(connection).migrate([BEFORE])
        loader = MigrationExecutor(connection).loader
        apps = loader.project_state(list(loader.applied_migrations)).apps
        old = apps.get_model("games.Player").objects.create(name="Quiet Otter")
        for days_ago, (fields, _) in enumerate(ATTEMPTS):
            old.puzzle_attempts.create(puzzle=as_it_was(days_ago).key, started_at=NOW, **fields)
    finally:
        call_command("migrate", verbosity=0)

    graded_from = DailySchedule.objects.get().graded_from
    assert (graded_from.weekday(), graded_from < NOW.date() + timedelta(40)) == (0, True)
    assert all(daily(as_it_was(ago).day) == as_it_was(ago) for ago in range(-30, 30))
    player = Player.objects.get()
    actions.note_wrong_move(player, as_it_was(0), NOW)
    client = client_of(player)
    for days_ago, (_, expected) in enumerate(ATTEMPTS):
        progress = client.get(f"{as_it_was(days_ago).get_absolute_url()}progress/").json()
        assert (progress["inCalendar"], progress["misses"] == []) == expected, days_ago
        assert progress["hints"] == progress["misses"]
    assert player.puzzle_attempts.get(score=1).solved_day == as_it_was(1).day
