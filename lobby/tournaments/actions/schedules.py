"""Making each recurring arena ahead of its hour, and forgetting unused tournaments."""

from datetime import datetime, timedelta

from django.db import transaction

from lobby.models import Schedule, Tournament
from lobby.tournaments.actions.hosting import unused_code

UNSTARTED_KEPT_FOR = timedelta(days=30)
GAMELESS_KEPT_FOR = timedelta(days=7)


def plan_scheduled(now: datetime) -> None:
    coming = Tournament.objects.filter(starts_at__gt=now).exclude(schedule=None)
    for schedule in Schedule.objects.exclude(pk__in=coming.values("schedule")):
        plan_next(schedule, now)


@transaction.atomic
def plan_next(schedule: Schedule, now: datetime) -> None:
    """Make its next tournament, or bring the one that is waiting into line with it."""
    if not Schedule.objects.select_for_update().filter(pk=schedule.pk).exists():
        return
    tournament = schedule.tournaments.select_for_update().filter(starts_at__gt=now).first()
    tournament = tournament or Tournament(
        schedule=schedule, code=unused_code(), public=True, created_at=now
    )
    for setting in "name", "variant", "clock", "minutes":
        setattr(tournament, setting, getattr(schedule, setting))
    tournament.set_start(schedule.next_start(now))
    tournament.save()


@transaction.atomic
def drop_schedule(schedule: Schedule, now: datetime) -> None:
    schedule.tournaments.filter(starts_at__gt=now).delete()
    schedule.delete()


def delete_unused(now: datetime) -> None:
    Tournament.objects.filter(starts_at=None, created_at__lt=now - UNSTARTED_KEPT_FOR).delete()
    Tournament.objects.filter(ends_at__lt=now - GAMELESS_KEPT_FOR, pairings=None).delete()
