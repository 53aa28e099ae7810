from datetime import timedelta
from typing import Any

from django.db import migrations, models
from django.db.models import Q
from django.db.models.functions import Cast, Substr
from django.utils import timezone

#: A browser holds the puzzles of its own day, which may be tomorrow, and of 29 more.
DAYS_HANDED_OUT = timedelta(days=30)


def keep_the_days_handed_out(apps: Any, schema_editor: Any) -> None:
    if apps.get_model("games", "Player").objects.exists():
        last = timezone.now().date() + DAYS_HANDED_OUT
        monday = last + timedelta(days=7 - last.weekday())
        apps.get_model("games", "DailySchedule").objects.create(graded_from=monday)


def fill_in_results(apps: Any, schema_editor: Any) -> None:
    attempts = apps.get_model("games", "PuzzleAttempt").objects
    dailies = attempts.filter(puzzle__regex=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}")
    unaided = Q(streak_day__isnull=False) | Q(revealed=False) | Q(score__gt=0)
    day = Cast(Substr("puzzle", 1, 10), models.DateField())
    dailies.filter(unaided, solved_at__isnull=False).update(solved_day=day)
    # Only a full score, or nothing against the player yet, says how many there have been.
    uncounted = Q(score__lt=1) | Q(score=None, hinted=True)
    dailies.filter(uncounted).update(misses=None, hints=None)


class Migration(migrations.Migration):
    dependencies = [("games", "0029_indexes_for_long_histories")]

    operations = [
        migrations.CreateModel(
            name="DailySchedule",
            fields=[
                (
                    "graded_from",
                    models.DateField(help_text="A Monday", primary_key=True, serialize=False),
                ),
            ],
        ),
        migrations.AddField(
            model_name="puzzleattempt",
            name="solved_day",
            field=models.DateField(
                blank=True, help_text="Its day, once solved without the solution", null=True
            ),
        ),
        migrations.AddField(
            model_name="puzzleattempt",
            name="misses",
            field=models.JSONField(
                blank=True, default=list, help_text="An id for each wrong move", null=True
            ),
        ),
        migrations.AddField(
            model_name="puzzleattempt",
            name="hints",
            field=models.JSONField(
                blank=True, default=list, help_text="The ply of each hint", null=True
            ),
        ),
        migrations.AddIndex(
            model_name="puzzleattempt",
            index=models.Index(fields=["player", "solved_day"], name="solved_days"),
        ),
        migrations.RunPython(keep_the_days_handed_out, migrations.RunPython.noop),
        migrations.RunPython(fill_in_results, migrations.RunPython.noop),
    ]
