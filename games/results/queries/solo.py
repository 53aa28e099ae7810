"""A player's solo rating, and the opponents that follow from it. It is for their eyes only."""

from dataclasses import asdict, dataclass
from typing import NamedTuple, Self
from uuid import UUID

from games.ai.ladder import level_rating, nearest_rating
from games.engine import Mark, Variant
from games.models import BestScore, Game, Player, SoloRating
from games.models.creatures import CREATURES, Creature
from games.models.game_choices import LEVEL_NAMES
from games.ratings.solo import PROVISIONAL_GAMES, Solo
from games.results.queries.opponents import beaten_by


@dataclass(frozen=True)
class SoloStanding:
    """What a player is shown. There is no `rating` while Match me is finding their level."""

    games: int = 0
    rating: int | None = None
    rise: int = 0  # in the last game that counted
    peak: int | None = None
    games_needed: int = PROVISIONAL_GAMES

    @classmethod
    def of(cls, row: SoloRating) -> Self:
        if row.solo.is_provisional:
            return cls(row.games)
        return cls(row.games, row.rating, max(0, row.last_change), row.peak)


class Strength(NamedTuple):
    """A rung of the ladder, and the nearest of the five levels."""

    rating: int
    level: int

    @classmethod
    def nearest(cls, rating: int, variant: Variant) -> Self:
        rung = nearest_rating(rating, variant)
        return cls(rung, min(LEVEL_NAMES, key=lambda one: abs(level_rating(one, variant) - rung)))


def solo_standing(player: Player | None) -> SoloStanding | None:
    """None until a game has counted."""
    row = _row_of(player)
    return SoloStanding.of(row) if row else None


def next_strength(player: Player, variant: Variant, side: Mark) -> Strength:
    """How Match me plays the player's next game."""
    return _strength_for(_row_of(player), variant, side)


def even_opponent(player: Player, variant: Variant) -> Creature:
    """The named opponent nearest to the player's strength.

    Until the solo rating has settled, that is no less than the strongest that they have beaten.
    """
    row = _row_of(player)
    solo = row.solo if row else Solo()
    proven = beaten_by(player) if solo.is_provisional else []
    rating = max([solo.rating, *(creature.rung.ratings[variant] for creature in proven)])
    return min(CREATURES, key=lambda creature: abs(creature.rung.ratings[variant] - rating))


def solo_report(player: Player | None, game_id: str = "") -> dict[str, object]:
    """For the player's own pages: how they stand, Match me's next strengths, and a game's news."""
    row = _row_of(player)
    game = Game.objects.of(player.pk).filter(pk=game_id).first() if player and game_id else None
    # Beside today's rating, an earlier game's rise would mislead.
    is_latest = (
        row and game and (game.solo_rating, game.solo_change) == (row.rating, row.last_change)
    )
    return {
        "standing": asdict(SoloStanding.of(row) if row else SoloStanding()),
        "strengths": {
            variant: {side: _strength_for(row, variant, side)._asdict() for side in Mark}
            for variant in Variant
        },
        "beaten": [creature.choice for creature in beaten_by(player)],
        "game": game
        and {
            "id": game.pk,
            "rise": game.solo_rise if is_latest else 0,
            "is_quickest": BestScore.objects.filter(game=game).exists(),
        },
    }


def counted_before_deletion(player: Player, game_id: str | None, upload_key: UUID) -> bool:
    row = _row_of(player)
    return bool(row and {game_id, upload_key.hex} & set(row.deleted_ids))


def _row_of(player: Player | None) -> SoloRating | None:
    return SoloRating.objects.filter(player=player).first() if player else None


def _strength_for(row: SoloRating | None, variant: Variant, side: Mark) -> Strength:
    return Strength.nearest((row.solo if row else Solo()).opponent(variant, side), variant)
