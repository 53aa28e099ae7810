from typing import Any

from django.db import migrations, models

PROVISIONAL_GAMES = 10


def drop_stakes(apps: Any, schema_editor: Any) -> None:
    """Ratings keep their values, so a game that has already cost a loss never counts again."""
    games = apps.get_model("games", "Game").objects
    charged = ["left", "helped"]
    games.filter(matched=True).exclude(solo_state__in=[*charged, "copy"]).update(solo_rated=True)
    games.filter(solo_state__in=charged).update(solo_rating=None, solo_change=None)
    for side in "xo":
        is_provisional = {f"{side}__solo_rating__games__lt": PROVISIONAL_GAMES}
        games.filter(solo_rating__isnull=False, **is_provisional).update(solo_rating=None)


class Migration(migrations.Migration):
    dependencies = [("games", "0018_rate_old_opponents")]

    operations = [
        migrations.RemoveIndex(model_name="game", name="staked"),
        migrations.RemoveField(model_name="solorating", name="deleted_games"),
        migrations.AddField(
            model_name="game",
            name="solo_rated",
            field=models.BooleanField(
                db_default=False, default=False, help_text="An unaided result moves the solo rating"
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="solo_rating",
            field=models.SmallIntegerField(
                blank=True,
                help_text="Once it had counted, unless that was still provisional",
                null=True,
            ),
        ),
        migrations.RunPython(drop_stakes, migrations.RunPython.noop),
    ]
