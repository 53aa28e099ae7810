from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models.functions import Left

from games.engine.symmetry import canonical_line


def fill_opening_keys(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    games = apps.get_model('games', 'Game').objects.filter(start='', given_plies=0).exclude(result='')
    rows = games.values_list(Left('moves', 60), 'pk')
    keys = [(canonical_line(moves.replace(' ', '')), pk) for moves, pk in rows.iterator()]
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany('UPDATE games_game SET opening_key = %s WHERE id = %s', keys)


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0031_move_times'),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='opening_key',
            field=models.CharField(blank=True, db_default='', default='', help_text='Its first moves, however the board is turned, if its result counts for them', max_length=40),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('x__isnull', False), models.Q(('opening_key', ''), _negated=True)), fields=['x', 'variant', 'opening_key', 'result', 'own_side', 'o'], name='openings_as_x'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('o__isnull', False), models.Q(('opening_key', ''), _negated=True)), fields=['o', 'variant', 'opening_key', 'result', 'own_side', 'x'], name='openings_as_o'),
        ),
        migrations.RunPython(fill_opening_keys, migrations.RunPython.noop),
    ]
