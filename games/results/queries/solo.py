"""A player's solo rating. It is for their eyes only."""

from dataclasses import dataclass

from games.models import Player, SoloRating
from games.ratings.solo import Solo


@dataclass(frozen=True)
class SoloStanding:
    solo: Solo
    last_change: int
    peak: int

    @property
    def label(self) -> str:
        return f"{self.solo.rating}{'?' * self.solo.is_provisional}"


def solo_standing(player: Player | None) -> SoloStanding | None:
    """A player's solo rating, or None until a game has counted."""
    return standing_in(SoloRating.objects.filter(player=player).first()) if player else None


def standing_in(row: SoloRating | None) -> SoloStanding | None:
    if not row:
        return None
    return SoloStanding(Solo(row.rating, row.games, row.run), row.last_change, row.peak)
