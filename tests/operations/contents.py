"""All that a site holds, read in its own `shell`, and alike on either database."""

import json
from datetime import time

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from games.models import LadderRating, PassedLesson, Player, Word
from lobby.models import Room, Schedule


def contents_of(site):
    return json.loads(run_in(site, print_contents))


def run_in(site, function):
    script = f"from {function.__module__} import {function.__name__} as f; f()"
    return site.do("shell", "--no-imports", "--command", script)


def print_contents():
    """By the models as they were at its last migration."""
    loader = MigrationLoader(connection)
    apps = loader.project_state(sorted(loader.applied_migrations)).apps
    models = [*apps.get_models(include_auto_created=True), MigrationRecorder.Migration]
    contents = {
        "secret key": settings.SECRET_KEY,
        "table names": connection.introspection.table_names(),
        "tables": {model._meta.db_table: _rows_of(model) for model in models},
        "kinds of field": {},
    }
    for model in models:
        for field in model._meta.concrete_fields:
            is_used = model._base_manager.filter(**{f"{field.name}__isnull": False}).exists()
            kinds = contents["kinds of field"]
            kinds[field.get_internal_type()] = kinds.get(field.get_internal_type()) or is_used
    print(json.dumps(contents, default=repr))


def _rows_of(model):
    # The databases sort texts differently.
    return sorted(model._base_manager.values(), key=lambda row: str(row[model._meta.pk.attname]))


def add_unusual_rows():
    Schedule.objects.create(name="Evenings", time=time(19, 30), time_zone="Asia/Tokyo")
    for text in "tab\there", "line\r\nend", "\\N", "back\\slash", "007", "1e3", "😀 العربية", "":
        Word.objects.create(text=text)
    player = Player.objects.earliest("pk")
    PassedLesson.objects.create(player=player, lesson="first", passed_at=player.created_at)
    bot = Player.objects.create(name="Deep Toe", owner=player, token_hash="0" * 64)
    LadderRating.objects.create(player=bot, variant="standard", played_at=player.created_at)
    room = Room.objects.create(host=player, created_at=player.created_at, name="5B", closed=True)
    pupil = Player.objects.create(name="Ann", is_pupil=True)
    for member, card in (player, None), (pupil, "B" * 12):
        room.memberships.create(player=member, joined_at=player.created_at, card=card)
    Player.objects.create(name="Gone").delete()
