from collections import defaultdict
from itertools import count
from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils import timezone

from games.base.lookalikes import skeleton

LONGEST_NAME = 20


def give_aliases_to_hosts(apps: Any, schema_editor: Any) -> None:
    """Of two that one host gave a player, the later room's held in their tournaments."""
    Alias, Membership = apps.get_model("lobby", "Alias"), apps.get_model("lobby", "Membership")
    named = Membership.objects.exclude(alias="").order_by("pk")
    rows = named.values_list("room__host", "player", "alias")
    Alias.objects.bulk_create(
        Alias(host_id=host, player_id=player, name=name, is_given=True, named_at=timezone.now())
        for (host, player), name in {(host, player): name for host, player, name in rows}.items()
    )


def name_entries(apps: Any, schema_editor: Any) -> None:
    """Each gets the name that its standings showed, as do its seats in their games."""
    Alias, Entry, Tournament = (apps.get_model("lobby", m) for m in ("Alias", "Entry", "Tournament"))
    Game, now = apps.get_model("games", "Game"), timezone.now()
    aliases: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for host, player, name in Alias.objects.values_list("host", "player", "name"):
        aliases[host][player] = name
    for tournament in Tournament.objects.all():
        entries = list(tournament.entries.exclude(player=None).select_related("player"))
        is_on = tournament.host_id and not (tournament.ends_at and tournament.ends_at <= now)
        taken = set()
        for entry in sorted(entries, key=lambda one: (one.state == "removed", one.pk)):
            name = aliases[tournament.host_id].get(entry.player_id, entry.player.name)
            entry.name, suffixes = name, (f" ({number})" for number in count(2))
            while skeleton(entry.name) in taken:
                suffix = next(suffixes)
                entry.name = name[: LONGEST_NAME - len(suffix)].rstrip() + suffix
            taken.add(skeleton(entry.name))
            if is_on and entry.name != name:
                Alias.objects.update_or_create(
                    host_id=tournament.host_id,
                    player_id=entry.player_id,
                    defaults={"name": entry.name, "named_at": now},
                )
        Entry.objects.bulk_update(entries, ["name"], batch_size=200)
        names = {entry.player_id: entry.name for entry in entries}
        games = list(Game.objects.filter(pairing__tournament=tournament).only("x", "o", "tags"))
        for game in games:
            seats = {"X": game.x_id, "O": game.o_id}
            game.tags |= {side: names[pk] for side, pk in seats.items() if pk in names}
        Game.objects.bulk_update(games, ["tags"], batch_size=200)


def give_hosts_links(apps: Any, schema_editor: Any) -> None:
    HostLink, Room, Tournament = (
        apps.get_model("lobby", model) for model in ("HostLink", "Room", "Tournament")
    )
    hosts = Q(pk__in=Room.objects.values("host")) | Q(pk__in=Tournament.objects.values("host"))
    guests = apps.get_model("games", "Player").objects.filter(hosts, user=None)
    HostLink.objects.bulk_create(
        HostLink(host_id=pk, created_at=timezone.now())
        for pk in guests.values_list("pk", flat=True)
    )


class Migration(migrations.Migration):
    dependencies = [("lobby", "0015_aliases_locks_and_host_links")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (give_aliases_to_hosts, name_entries, give_hosts_links)
    ]
