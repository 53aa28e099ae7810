"""Who leads, and where the viewer stands. Only accounts in good standing are listed."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from django.db.models import Exists, Func, OuterRef, Q, QuerySet

from games.engine import Variant
from games.models import BestScore, PaceName, Player
from games.models.standings import RATINGS, PaceRating
from games.ratings.glicko import PROVISIONAL_DEVIATION

PLACES_SHOWN = 20
ACTIVE_WITHIN = timedelta(days=30)
FEWEST_OPPONENTS = 3
_LISTED_SCORES = Q(player__user__isnull=False, player__banned=False)

Row = TypeVar("Row", bound=PaceRating | BestScore)


@dataclass(frozen=True)
class Leaderboard(Generic[Row]):
    #: The leaders with their places, then the viewer if they are listed further down.
    places: list[tuple[int, Row]]
    #: The viewer's row, listed or not.
    own: Row | None
    own_place: int | None


def rating_leaders(
    viewer: Player | None, now: datetime, pace: str = PaceName.LIVE
) -> Leaderboard[PaceRating]:
    """Ratings that were settled after their last game, if that was recent, by several opponents."""
    return _leaderboard(
        RATINGS[pace].objects.order_by("-rating", "pk"),
        viewer,
        _listed_ratings(now),
        down_to_own=Q(rating__gte=OuterRef("rating"))
        & ~Q(rating=OuterRef("rating"), pk__gt=OuterRef("pk")),
    )


def score_leaders(viewer: Player | None, variant: str, level: int) -> Leaderboard[BestScore]:
    """The fewest moves first. Of equal scores, the earlier leads."""
    return _leaderboard(
        BestScore.objects.filter(variant=variant, level=level).order_by("moves", "set_at"),
        viewer,
        _LISTED_SCORES,
        down_to_own=Q(moves__lte=OuterRef("moves"))
        & ~Q(moves=OuterRef("moves"), set_at__gt=OuterRef("set_at")),
    )


def first_pace_with_leaders(now: datetime) -> str | None:
    for pace in PaceName:
        if RATINGS[pace].objects.filter(_listed_ratings(now)).exists():
            return pace.value
    return None


def first_level_with_leaders() -> tuple[str, int] | None:
    """The rules and level of the easiest list that has entries. Standard rules come first."""
    for variant in Variant:  # one at a time, so that each walks the index and stops
        scores = BestScore.objects.filter(_LISTED_SCORES, variant=variant).order_by("level")
        if first := scores.values_list("variant", "level").first():
            return first
    return None


def own_best_level(viewer: Player | None) -> tuple[str, int] | None:
    if not viewer:
        return None
    return viewer.best_scores.order_by("-level").values_list("variant", "level").first()


def _listed_ratings(now: datetime) -> Q:
    return Q(
        deviation__lte=PROVISIONAL_DEVIATION,
        played_at__gte=now - ACTIVE_WITHIN,
        opponents__gte=FEWEST_OPPONENTS,
        player__banned=False,
    )


def _leaderboard(
    rows: QuerySet[Row], viewer: Player | None, eligible: Q, down_to_own: Q
) -> Leaderboard[Row]:
    """Rank the rows. `down_to_own` selects the viewer's, the outer one, and all above it."""
    rows = rows.select_related("player")
    listed = rows.filter(eligible)
    places = list(enumerate(listed[:PLACES_SHOWN], start=1))
    placed = rows.annotate(
        is_listed=Exists(listed.filter(pk=OuterRef("pk"))),
        place=listed.filter(down_to_own).order_by().values(count=Func("pk", function="COUNT")),
    )
    own = placed.filter(player=viewer).first() if viewer else None
    if not (own and own.is_listed):
        return Leaderboard(places, own, None)
    if own.place > PLACES_SHOWN:
        places.append((own.place, own))
    return Leaderboard(places, own, own.place)
