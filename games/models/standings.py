"""Ratings, best scores and opponents beaten. Only the actions of games.results write them."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from games.models.game import Game
from games.models.game_choices import VARIANT_NAMES, PaceName
from games.models.player import Player
from games.ratings.glicko import Glicko
from games.ratings.solo import Solo

#: With this period, a settled rating turns provisional after about a year with no games.
RATING_PERIOD = timedelta(days=5)
#: Glicko overshoots when a very doubtful rating meets an upset.
MOST_CHANGE, LOWEST_RATING = 700, 100


class GlickoRating(models.Model):
    """A rating as it stood after its last game."""

    rating = models.FloatField(default=Glicko.rating)
    deviation = models.FloatField(default=Glicko.deviation)
    volatility = models.FloatField(default=Glicko.volatility)
    games = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField()

    class Meta:
        abstract = True

    @property
    def label(self) -> str:
        """The rating as it reads today, with `?` if it is provisional."""
        return self.at(timezone.now()).label

    def at(self, now: datetime) -> Glicko:
        rested = max(0, (now - self.played_at) / RATING_PERIOD)
        return Glicko(self.rating, self.deviation, self.volatility).after_rest(rested)

    def count_game(self, opponent: Glicko, points: float, now: datetime) -> int:
        """Change it in memory, and return the change as players see it."""
        before = self.at(now)
        after = before.after_games([(opponent, points)])
        change = max(-MOST_CHANGE, min(after.rating - before.rating, MOST_CHANGE))
        self.rating = max(LOWEST_RATING, before.rating + change)
        self.deviation, self.volatility = after.deviation, after.volatility
        self.games += 1
        self.played_at = now
        return round(self.rating) - round(before.rating)


class PaceRating(GlickoRating):
    """An account's online rating at one pace."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    opponents = models.PositiveIntegerField(default=0, help_text="Different ones, in those games")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.player}: {self.rating:.0f}"


class Rating(PaceRating):
    """An account's rating for live games."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="rating")

    class Meta:
        indexes = [models.Index(fields=["-rating"], name="highest_ratings")]


class DaysRating(PaceRating):
    class Meta:
        default_related_name = "days_rating"
        indexes = [models.Index(fields=["-rating"], name="highest_days_ratings")]


RATINGS: dict[str, type[Rating] | type[DaysRating]] = {
    PaceName.LIVE: Rating,
    PaceName.DAYS: DaysRating,
}


class LadderRating(GlickoRating):
    """A bot's rating among bots, in one variant."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="ladder_ratings", db_index=False
    )
    variant = models.CharField(max_length=11, choices=VARIANT_NAMES)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "variant"], name="one_ladder_rating")
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.rating:.0f} in {self.variant}"


class SoloRating(models.Model):
    """A player's private rating against Match me. Guests have one too."""

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="solo_rating"
    )
    # The fields of games.ratings.solo.Solo.
    rating = models.SmallIntegerField()
    games = models.PositiveIntegerField(default=0)
    run = models.IntegerField(default=0)

    last_change = models.SmallIntegerField(default=0)
    peak = models.SmallIntegerField(help_text="The highest that a game has left it")
    deleted_ids = models.JSONField(
        default=list,
        blank=True,
        help_text="And upload keys, of the latest deleted games that counted",
    )

    def __str__(self) -> str:
        return f"{self.player}: {self.rating}"

    @property
    def solo(self) -> Solo:
        return Solo(self.rating, self.games, self.run)


class BestScore(models.Model):
    """A player's quickest unassisted win against a level. Guests have them too, unlisted."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="best_scores")
    variant = models.CharField(max_length=11, choices=VARIANT_NAMES)
    level = models.PositiveSmallIntegerField()
    moves = models.PositiveSmallIntegerField(help_text="The winner's own moves")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    set_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "variant", "level"], name="one_best_score")
        ]
        indexes = [models.Index(fields=["variant", "level", "moves", "set_at"], name="best_scores")]

    def __str__(self) -> str:
        return f"{self.player} beat level {self.level} in {self.moves} moves"


class BeatenOpponent(models.Model):
    """The mark for a win with no help, under either rules. It outlasts the game."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="beaten_opponents", db_index=False
    )
    creature = models.CharField(max_length=12)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "creature"], name="beaten_once")]

    def __str__(self) -> str:
        return f"{self.player} beat {self.creature}"
