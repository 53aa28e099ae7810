from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('lobby', '0011_what_awaits'),
    ]

    operations = [
        migrations.AddIndex(
            model_name='report',
            index=models.Index(fields=['handled', '-created_at'], name='reports_in_order'),
        ),
        migrations.AddIndex(
            model_name='tournament',
            index=models.Index(fields=['created_at'], name='tournaments_made'),
        ),
    ]
