"""The figures on the admin's first page, all from the site's own tables."""

from datetime import UTC, datetime, time, timedelta

from django import template
from django.conf import settings
from django.db.models import Count, TextField
from django.db.models.functions import Cast, Left
from django.utils import timezone

from cave.models import DailyBackup
from games.models import DailyReturns, Game, Mode, Player
from lobby.models import Report

register = template.Library()

DAYS = 14


@register.inclusion_tag("admin/_activity.html")
def activity() -> dict[str, object]:
    days = [timezone.localdate() - timedelta(days=back) for back in range(DAYS)]
    since = datetime.combine(days[-1], time.min, UTC)
    made_on = Left(Cast("created_at", TextField()), 10)  # on SQLite, TruncDate calls into Python
    # A guest who went on to sign in to an account was not new.
    players = Player.objects.people().filter(created_at__gte=since, merged_into=None)
    new = dict(players.values_list(made_on).annotate(count=Count("*")))
    returning = dict(DailyReturns.objects.filter(day__in=days).values_list("day", "players"))
    begun = Game.objects.filter(created_at__gte=since, is_ladder=False)
    counts = begun.values_list(made_on, "mode")
    games = {(day, mode): count for day, mode, count in counts.annotate(count=Count("*"))}
    rows = [
        {
            "day": day,
            "players": new.get(str(day), 0) + returning.get(day, 0),
            "returning": returning.get(day, 0),
            "games": [games.get((str(day), mode), 0) for mode in Mode.values],
        }
        for day in days
    ]
    return {"modes": Mode.labels, "rows": rows}


@register.inclusion_tag("admin/_backup.html")
def last_backup() -> dict[str, object]:
    return {"is_on": bool(settings.BACKUPS_KEPT), "backup": DailyBackup.objects.first()}


@register.simple_tag
def open_reports() -> int:
    return Report.objects.filter(handled=False).count()
