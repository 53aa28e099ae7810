from typing import Any

from django.db import migrations, models
from django.utils import timezone


def restart_unfinished_reviews(apps: Any, schema_editor: Any) -> None:
    """They hold a game's first moves, and a review now works back from its last."""
    unfinished = apps.get_model("games", "Review").objects.filter(digest__isnull=True)
    unfinished.update(moves=[], missed_wins=[], claim=None)


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0027_report_alerts'),
    ]

    operations = [
        migrations.RemoveField(
            model_name='review',
            name='in_background',
        ),
        migrations.AlterField(  # so that its removal can be undone
            model_name='review',
            name='leased_until',
            field=models.DateTimeField(default=timezone.now),
        ),
        migrations.RemoveField(
            model_name='review',
            name='leased_until',
        ),
        migrations.AddField(
            model_name='review',
            name='asker',
            field=models.CharField(blank=True, db_default='', help_text='A digest, while it is queued', max_length=16),
        ),
        migrations.AddField(
            model_name='review',
            name='awaited_until',
            field=models.DateTimeField(blank=True, help_text='Its pages renew this. Then it is in the background', null=True),
        ),
        migrations.AddField(
            model_name='review',
            name='done',
            field=models.PositiveSmallIntegerField(db_default=0, default=0, help_text='How many, so that the queue need not read them'),
        ),
        migrations.AddField(
            model_name='review',
            name='process',
            field=models.UUIDField(blank=True, help_text='Holds the claim while it lives', null=True),
        ),
        migrations.AlterField(
            model_name='review',
            name='moves',
            field=models.JSONField(blank=True, default=list, help_text='MoveReviews of the last moves'),
        ),
        migrations.RunPython(restart_unfinished_reviews, migrations.RunPython.noop),
    ]
