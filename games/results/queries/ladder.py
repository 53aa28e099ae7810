"""The bot ladder: bots rated among themselves, and against a few of the computer's rungs."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from games.engine import Variant
from games.models import LadderRating, Player
from games.models.creatures import CREATURES, Creature
from games.ratings.glicko import Glicko
from games.results.queries.leaderboards import ACTIVE_WITHIN

#: About 450 points apart. Their ratings are fixed, which keeps the whole ladder's from drifting.
ANCHORS = tuple(one for one in CREATURES if one.key in ("snail", "bat", "fox", "snake", "dragon"))
ANCHOR_DEVIATION = 30
#: Bots differ far more than people do. With a person's doubt, a weak one would settle too high.
NEW_BOT = Glicko(deviation=700)
BOTS_SHOWN = 100


@dataclass(frozen=True)
class Standing:
    """A row of the ladder, which is a bot's or an anchor's."""

    rating: Glicko
    bot: Player | None = None
    anchor: Creature | None = None
    games: int | None = None
    #: Among the bots whose ratings have settled.
    place: int | None = None


def anchor_rating(anchor: Creature, variant: str) -> Glicko:
    return Glicko(anchor.rung.ratings[Variant(variant)], ANCHOR_DEVIATION)


def ladder_ratings(bot_ids: Collection[int], variant: str, now: datetime) -> dict[int, Glicko]:
    rows = LadderRating.objects.filter(player__among=bot_ids, variant=variant)
    return dict.fromkeys(bot_ids, NEW_BOT) | {row.player_id: row.at(now) for row in rows}


def ladder_standings(variant: str, now: datetime) -> list[Standing]:
    """The anchors and the best of the bots that have played lately, from the strongest."""
    active = LadderRating.objects.filter(
        variant=variant, played_at__gte=now - ACTIVE_WITHIN, player__banned=False
    )
    standings = [Standing(anchor_rating(anchor, variant), anchor=anchor) for anchor in ANCHORS]
    settled = 0
    for row in active.select_related("player").order_by("-rating", "pk")[:BOTS_SHOWN]:
        rating = row.at(now)
        settled += not rating.is_provisional
        place = None if rating.is_provisional else settled
        standings.append(Standing(rating, row.player, games=row.games, place=place))
    return sorted(standings, key=lambda standing: -standing.rating.rating)
