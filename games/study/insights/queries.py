"""The games that insights draw on. Their number is bounded, so the cost does not grow."""

from dataclasses import dataclass

import msgspec
from django.db.models import Q
from django.db.models.functions import Length

from games.ai.review import REVIEWER_VERSION
from games.engine import Mark
from games.models import Game, Mode, Player, Result
from games.study.reviews.digest import Digest, SideDigest

LATEST_GAMES = 50
FEWEST_PLIES = 10


@dataclass(frozen=True)
class Played:
    """A game, from the player's side. It has no digest until its review is finished."""

    game: Game
    side: Mark
    digest: SideDigest | None
    is_queued: bool


def latest_played(player: Player | None) -> list[Played]:
    """The newest first. With a hint or an undo, a game would not show how the player plays."""
    if not player:
        return []
    counted = (
        Game.objects.not_played_on()
        .filter(mode__in=[Mode.COMPUTER, Mode.ONLINE], result__in=Result.values, assisted=False)
        .alias(letters=Length("moves"))
        .filter(letters__gte=len(" ".join(["e5"] * FEWEST_PLIES)))
        .latest_first()
    )
    games = counted.first_in_each_seat(
        LATEST_GAMES, lambda side: Q(**{side: player}) & ~Q(**{side.other: player})
    )
    games = games.with_players().select_related("review")
    games = games.defer("review__moves", "review__missed_wins").latest_first()
    return [_played(game, game.seats_of(player.pk)[0]) for game in games[:LATEST_GAMES]]


def _played(game: Game, side: Mark) -> Played:
    review = getattr(game, "review", None)
    stored = review.digest if review and review.reviewer_version == REVIEWER_VERSION else None
    digest = msgspec.convert(stored, Digest)[side] if stored else None
    return Played(game, side, digest, is_queued=bool(review and review.requested_at))
