"""A player's results, worked out from their stored games."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db import connection
from django.db.models import Case, F, IntegerField, Q, When
from django_stubs_ext import StrOrPromise

from games.engine import Mark
from games.models import Game, Mode, PaceName, Player, Result
from games.models.creatures import BETWEEN_LEVELS, CREATURE_BY_CHOICE, CREATURES
from games.models.game_choices import MATCH_ME, Opponent
from games.models.game_indexes import PLAYED_AT
from games.models.standings import RATINGS, PaceRating
from games.ratings.glicko import Glicko

RATINGS_CHARTED = 100
_WIN, _DRAW, _LOSS = 2, 1, 0
#: The numbers that stand for Match me, and for the creatures between the levels, among the levels.
_NUMBERS = {key: -number for number, key in enumerate([MATCH_ME, *BETWEEN_LEVELS])}


@dataclass
class Tally:
    """Results against one of the computer's opponents, or online if `level` is None."""

    level: Opponent | None
    wins: int = 0
    draws: int = 0
    losses: int = 0
    streak: int = 0
    best_streak: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def is_matched(self) -> bool:
        return self.level == MATCH_ME

    @property
    def title(self) -> StrOrPromise:
        return CREATURE_BY_CHOICE[self.level].title if self.level in CREATURE_BY_CHOICE else ""

    def add(self, points: int) -> None:
        if points == _WIN:
            self.wins += 1
            self.streak += 1
            if self.streak > self.best_streak:
                self.best_streak = self.streak
            return
        self.streak = 0
        if points == _DRAW:
            self.draws += 1
        else:
            self.losses += 1


class RatingPoint(NamedTuple):
    at: datetime
    rating: int


def tallies_of(player: Player) -> list[Tally]:
    """Online, each level, and each other opponent once it has been played.

    A game with no opponent or no result counts for nothing, and nor does one that was played on.
    """
    opponents = [None, *(creature.choice for creature in CREATURES), MATCH_ME]
    tallies = {_NUMBERS[one] if isinstance(one, str) else one: Tally(one) for one in opponents}
    for level, points in _results_of(player):
        tallies[level].add(points)
    return [tally for tally in tallies.values() if tally.games or tally.level not in _NUMBERS]


def _results_of(player: Player) -> list[tuple[int | None, int]]:
    """Each game's level and the player's points, the oldest first."""
    counted = Game.objects.not_played_on().filter(
        mode__in=[Mode.ONLINE, Mode.COMPUTER], finished_at__isnull=False
    )
    as_x, as_o = (
        counted.filter(**{side: player})
        .exclude(Q(result="") | Q(**{side.other: player}))
        .values(
            "finished_at",
            against=Case(
                When(matched=True, then=_NUMBERS[MATCH_ME]),
                When(creature="", then="level"),
                *(When(creature=key, then=_NUMBERS[key]) for key in BETWEEN_LEVELS),
                output_field=IntegerField(),
            ),
            points=Case(
                When(result=side, then=_WIN), When(result=Result.DRAW, then=_DRAW), default=_LOSS
            ),
        )
        for side in Mark
    )
    # A streak needs every result. The indexes hold all of this, and only two small numbers a game
    # are fetched. The ORM would also fetch the date that it sorts by, at several times the cost.
    both, parameters = as_x.union(as_o, all=True).query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT against, points FROM ({both}) AS g ORDER BY finished_at", parameters
        )
        return list(cursor.fetchall())


def rating_history(player: Player) -> list[RatingPoint]:
    """The live rating before the first of the latest rated games, and after each. Oldest first."""
    rated = Game.objects.filter(mode=Mode.ONLINE, pace=PaceName.LIVE, x_rating_change__isnull=False)
    latest = (
        rated.latest_first()
        .first_in_each_seat(RATINGS_CHARTED, lambda side: Q(**{side: player}))
        .annotate(
            before=Case(When(x=player, then=F("x_rating")), default=F("o_rating")),
            change=Case(When(x=player, then=F("x_rating_change")), default=F("o_rating_change")),
            date=PLAYED_AT,
        )
        .order_by("-date")
    )
    games = list(latest.values_list("date", "before", "change")[:RATINGS_CHARTED])[::-1]
    start = [RatingPoint(at, before) for at, before, _ in games[:1]]
    return start + [RatingPoint(at, before + change) for at, before, change in games]


def solo_rating_history(player: Player, current: int) -> list[int]:
    """The solo rating after each of the latest games that moved it once it was settled.

    It ends on `current`, though the last game to count may be deleted, or have arrived late.
    """
    counted = Game.objects.filter(solo_rating__isnull=False).order_by("-finished_at")
    latest = counted.first_in_each_seat(RATINGS_CHARTED, lambda side: Q(**{side: player}))
    newest_first = latest.order_by("-finished_at").values_list("solo_rating", flat=True)
    ratings = [rating for rating in newest_first[:RATINGS_CHARTED] if rating][::-1]
    return ratings if ratings[-1:] == [current] else [*ratings, current]


def ratings_of(player: Player) -> dict[str, PaceRating]:
    """A player's online ratings, by pace."""
    names = {PaceName.LIVE.value: "rating", PaceName.DAYS.value: "days_rating"}
    joined = Player.objects.select_related(*names.values()).filter(pk=player.pk).first()
    return {pace: getattr(joined, name) for pace, name in names.items() if hasattr(joined, name)}


def rating_of(player_id: int, now: datetime, pace: str = PaceName.LIVE) -> Glicko:
    row = RATINGS[pace].objects.filter(player=player_id).first()
    return row.at(now) if row else Glicko()
