from django.db import migrations, models


class Migration(migrations.Migration):
    # Apart from the last, since PostgreSQL cannot alter a table whose rows it has just changed.
    dependencies = [("lobby", "0006_hosts_and_names_for_old_rows")]

    operations = [
        migrations.AlterField(
            model_name="room",
            name="host",
            field=models.ForeignKey(
                on_delete=models.DO_NOTHING, related_name="rooms_hosted", to="games.player"
            ),
        ),
    ]
