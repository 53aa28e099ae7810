"""Builds a release's database from its dump. It runs in `manage.py shell`."""

import json
from pathlib import Path

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor


def restore(migrations, dump):
    # The models as they were then, whatever has been renamed or added since.
    apps = MigrationExecutor(connection).migrate(migrations).apps
    with transaction.atomic(), connection.cursor() as cursor:
        for label, row in map(json.loads, Path(dump).read_text("utf-8").splitlines()):
            apps.get_model(label).objects.create(**row)
        # Rows that bring their own ids leave PostgreSQL's sequences behind.
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
            cursor.execute(statement)
