from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0033_opponents'),
    ]

    operations = [
        migrations.AddField(
            model_name='player',
            name='shows_achievements',
            field=models.BooleanField(db_default=False, default=False, help_text='Their page has their solo rating, opponents beaten and longest streak'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('solo_rating__isnull', False)), fields=['x', 'finished_at'], name='solo_ratings_as_x'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('solo_rating__isnull', False)), fields=['o', 'finished_at'], name='solo_ratings_as_o'),
        ),
    ]
