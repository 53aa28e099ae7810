"""What a player can be proud of, and who else may see it."""

from dataclasses import dataclass

from games.models import Block, Player
from games.models.creatures import CREATURES, Creature
from games.results.chart import LineChart
from games.results.queries.opponents import beaten_by, next_opponent
from games.results.queries.solo import SoloStanding
from games.results.queries.statistics import solo_rating_history
from games.training.puzzles.queries.streaks import longest_streak


@dataclass(frozen=True)
class Achievements:
    beaten: list[Creature]
    solo: SoloStanding | None
    solo_chart: LineChart | None
    #: Of daily puzzles.
    longest_streak: int

    opponents = CREATURES

    @property
    def next_opponent(self) -> Creature | None:
        return next_opponent(self.beaten)


def achievements_of(player: Player) -> Achievements:
    solo = SoloStanding.of(player.solo_rating) if hasattr(player, "solo_rating") else None
    ratings = solo_rating_history(player, solo.rating) if solo and solo.rating else []
    chart = LineChart(ratings) if len(ratings) > 1 else None
    return Achievements(beaten_by(player), solo, chart, longest_streak(player))


def achievements_shown_to(viewer: Player | None, player: Player) -> Achievements | None:
    """For a viewer who may open the player's page. The player sees there what others do."""
    if not player.shows_achievements or player.banned:
        return None
    if viewer and Block.objects.between(viewer.pk, player.pk).exists():
        return None
    return achievements_of(player)
