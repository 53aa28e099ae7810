from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.db.migrations.operations.base import Operation

#: The creatures of levels 1 to 5.
CREATURES = {1: "snail", 2: "bat", 3: "owl", 4: "fox", 5: "dragon"}


def mark_levels_beaten(apps: Any, schema_editor: Any) -> None:
    unaided = apps.get_model("games", "Game").objects.filter(
        level__in=CREATURES, matched=False, assisted=False, start="", given_plies=0
    )
    beaten = {
        pair
        for side in "xo"
        for pair in unaided.filter(result=side, **{f"{side}__isnull": False})
        .values_list(side, "level")
        .distinct()
    }
    mark = apps.get_model("games", "BeatenOpponent")
    mark.objects.bulk_create(
        (mark(player_id=player_id, creature=CREATURES[level]) for player_id, level in beaten),
        batch_size=500,
    )


def index_creature(side: str, other: str) -> list[Operation]:
    name = f"results_as_{side}"
    tallied = ["mode", "result", "level", "creature", "matched", "given_plies", "start", other]
    index = models.Index(
        fields=[side, "finished_at", *tallied],
        condition=models.Q(finished_at__isnull=False),
        name=name,
    )
    return [migrations.RemoveIndex("game", name), migrations.AddIndex("game", index)]


class Migration(migrations.Migration):
    dependencies = [("games", "0032_opening_keys")]

    operations = [
        migrations.CreateModel(
            name="BeatenOpponent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("creature", models.CharField(max_length=12)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="beaten_opponents",
                        to="games.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "creature"), name="beaten_once")
                ]
            },
        ),
        migrations.AddField(
            model_name="game",
            name="creature",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="An opponent between two levels. The level is the lower.",
                max_length=12,
            ),
        ),
        *(operation for side, other in ("xo", "ox") for operation in index_creature(side, other)),
        # Last, since PostgreSQL alters no table that has rows written in the same transaction.
        migrations.RunPython(mark_levels_beaten, migrations.RunPython.noop),
    ]
