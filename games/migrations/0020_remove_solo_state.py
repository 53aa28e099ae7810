from django.db import migrations


class Migration(migrations.Migration):
    """Apart, since PostgreSQL may refuse to alter a table in the transaction that updated it."""

    dependencies = [("games", "0019_only_match_me_counts")]

    operations = [migrations.RemoveField(model_name="game", name="solo_state")]
