from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def give_rooms_hosts(apps: Any, schema_editor: Any) -> None:
    """The member who has been there longest, as when a host leaves. A room with nobody goes."""
    Room, Membership = apps.get_model("lobby", "Room"), apps.get_model("lobby", "Membership")
    Room.objects.filter(memberships=None).delete()
    members = Membership.objects.filter(room=OuterRef("pk")).order_by("pk")
    Room.objects.filter(host=None).update(host=Subquery(members.values("player")[:1]))


def name_authors(apps: Any, schema_editor: Any) -> None:
    names = apps.get_model("games", "Player").objects.filter(pk=OuterRef("author")).values("name")
    for model in "ChatLine", "PastLine":
        apps.get_model("lobby", model).objects.filter(sent_as="").update(sent_as=Subquery(names))


class Migration(migrations.Migration):
    dependencies = [("lobby", "0005_hosts_and_tournaments")]

    operations = [
        migrations.RunPython(give_rooms_hosts, migrations.RunPython.noop),
        migrations.RunPython(name_authors, migrations.RunPython.noop),
    ]
