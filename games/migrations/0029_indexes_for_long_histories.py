import django.db.models.functions.comparison
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0028_review_queue_order'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name='game',
            name='days_as_x',
        ),
        migrations.RemoveIndex(
            model_name='game',
            name='days_as_o',
        ),
        migrations.RemoveIndex(
            model_name='game',
            name='played_as_x',
        ),
        migrations.RemoveIndex(
            model_name='game',
            name='played_as_o',
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(models.F('x'), models.OrderBy(django.db.models.functions.comparison.Coalesce('finished_at', 'created_at'), descending=True), models.F('mode'), models.F('variant'), models.F('result'), models.F('o'), name='played_as_x'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('finished_at', None), ('offer', 'rematch'), ('x_has_news', True), _connector='OR'), fields=['x', 'finished_at'], name='pending_as_x'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('finished_at__isnull', False)), fields=['x', 'finished_at', 'mode', 'result', 'level', 'matched', 'given_plies', 'start', 'o'], name='results_as_x'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(models.F('o'), models.OrderBy(django.db.models.functions.comparison.Coalesce('finished_at', 'created_at'), descending=True), models.F('mode'), models.F('variant'), models.F('result'), models.F('x'), name='played_as_o'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('finished_at', None), ('offer', 'rematch'), ('o_has_news', True), _connector='OR'), fields=['o', 'finished_at'], name='pending_as_o'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('finished_at__isnull', False)), fields=['o', 'finished_at', 'mode', 'result', 'level', 'matched', 'given_plies', 'start', 'x'], name='results_as_o'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(fields=['x', 'o', 'mode', 'result'], name='pairs'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('mode', 'imported')), fields=['x', 'own_side', 'mode'], name='imports'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(models.Func('moves', template='SUBSTR(%(expressions)s, 1, 29)'), condition=models.Q(('finished_at__isnull', False)), name='openings'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(fields=['created_at', 'mode'], name='games_begun'),
        ),
        migrations.AddIndex(
            model_name='player',
            index=models.Index(fields=['merged_into', 'created_at'], name='players_made'),
        ),
        migrations.AddIndex(
            model_name='puzzleattempt',
            index=models.Index(fields=['player', 'solved_at'], name='solved_puzzles'),
        ),
        migrations.AddIndex(
            model_name='puzzleattempt',
            index=models.Index(fields=['player', 'streak_day'], name='streak_days'),
        ),
    ]
