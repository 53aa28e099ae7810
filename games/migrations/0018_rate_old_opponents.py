from typing import Any

from django.db import migrations

#: Those of levels 1 to 5 when this was written.
RATINGS = {"standard": (400, 690, 1020, 1350, 2410), "most-boards": (400, 830, 1090, 1420, 2700)}


def rate_opponents(apps: Any, schema_editor: Any) -> None:
    """An unfinished game against the computer needs its opponent's rating when it ends."""
    unrated = apps.get_model("games", "Game").objects.filter(finished_at=None, opponent_rating=None)
    for variant, ratings in RATINGS.items():
        for level, rating in enumerate(ratings, start=1):
            unrated.filter(variant=variant, level=level).update(opponent_rating=rating)


class Migration(migrations.Migration):
    dependencies = [("games", "0017_aborted_by")]

    operations = [migrations.RunPython(rate_opponents, migrations.RunPython.noop)]
