from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0016_language'),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='aborted_by',
            field=models.CharField(blank=True, choices=[('x', 'X'), ('o', 'O')], db_default='', default='', help_text='The side that called it off, if one did', max_length=1),
        ),
    ]
