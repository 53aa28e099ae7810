"""Which tournaments to show a visitor."""

from datetime import datetime, timedelta

from django.db.models import Count, F, OrderBy, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.models import Player
from lobby.models import Entry, Tournament

SHOWN = 30
#: From this long before its start, every page of a tournament's players listens for their game.
CALLED_FROM = timedelta(hours=3)


def find_tournament(tournament_id: str, viewer: Player | None) -> Tournament:
    if tournament := Tournament.objects.open_to(viewer).filter(pk=tournament_id).first():
        return tournament
    raise RefusalError(
        Refusal.NOT_FOUND, _("There is no such tournament. It may have been cancelled.")
    )


def own_tournaments(player: Player | None) -> list[Tournament]:
    """The tournaments that a player hosts or has played in, the latest first."""
    if not player:
        return []
    own = Q(host=player) | Q(pk__in=player.entries.ranked().values("tournament"))
    return latest_with_counts(Tournament.objects.open_to(player).filter(own))


def latest_with_counts(tournaments: QuerySet[Tournament], most: int = SHOWN) -> list[Tournament]:
    return _first_with_counts(tournaments, F("ends_at").desc(nulls_first=True), most)


def public_tournaments(now: datetime) -> list[Tournament]:
    """The public tournaments that are on, and then those to come."""
    unfinished = Tournament.objects.unfinished(now).filter(public=True)
    return _first_with_counts(unfinished, F("starts_at").asc(nulls_last=True))


def next_arena(now: datetime) -> Tournament | None:
    """The operator's, whether it is on now or to come."""
    arenas = Tournament.objects.filter(ends_at__gt=now).exclude(schedule=None)
    return arenas.order_by("starts_at").first()


def awaiting_games(player: Player, now: datetime) -> QuerySet[Entry]:
    is_near = Q(tournament__starts_at__lt=now + CALLED_FROM, tournament__ends_at__gt=now)
    return player.entries.filter(is_near | Q(tournament__starts_at=None), state=Entry.State.ACTIVE)


def _first_with_counts(
    tournaments: QuerySet[Tournament], first: OrderBy, most: int = SHOWN
) -> list[Tournament]:
    """Only those that are shown have their players counted."""
    order = first, "-created_at"
    shown = Tournament.objects.filter(pk__in=tournaments.order_by(*order).values("pk")[:most])
    players = Count("entries", filter=~Q(entries__state=Entry.State.REMOVED))
    return list(shown.annotate(players=players).order_by(*order))
