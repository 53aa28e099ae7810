from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0034_achievements'),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name='game',
            name='live',
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('finished_at', None), ('pace', 'live')), fields=['mode', 'result', 'reason'], name='live'),
        ),
    ]
