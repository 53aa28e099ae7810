"""Who plays the ladder's next game. It reads nothing itself."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.engine import Mark, Variant
from games.models.creatures import Creature
from games.ratings.glicko import Glicko
from games.results.queries.ladder import ANCHORS

#: One game in so many is against an anchor, or bots that only met each other could drift.
ANCHOR_EVERY = 4
#: Each recent game against an opponent counts as so many more points between them.
POINTS_A_MEETING = 100
#: Two bots meet no more often in recent games, so that a friend's bot cannot feed another.
MOST_MEETINGS = 4


class Seeker(NamedTuple):
    id: int
    owner_id: int
    #: The variants that it plays, with its rating in each.
    ratings: Mapping[Variant, Glicko]


class RecentGame(NamedTuple):
    """As one of its bots saw it."""

    variant: str
    side: Mark
    #: A bot's id, or an anchor. None once that bot has been deleted.
    opponent: int | Creature | None


class Pairing(NamedTuple):
    bot_id: int
    side: Mark
    opponent: int | Creature
    variant: Variant


def pair(bot: Seeker, recent: Sequence[RecentGame], others: Sequence[Seeker]) -> Pairing:
    """The opponent of the nearest rating, in the variant and on the side that it has had less."""
    by_variant = Counter(game.variant for game in recent)
    variant = min(bot.ratings, key=by_variant.__getitem__)
    played = [game for game in recent if game.variant == variant]
    meetings = Counter(game.opponent for game in played)
    candidates: dict[int | Creature, float] = {one: one.rung.ratings[variant] for one in ANCHORS}
    if any(isinstance(game.opponent, Creature) for game in played[1 - ANCHOR_EVERY :]):
        candidates |= {
            other.id: other.ratings[variant].rating
            for other in others
            if other.owner_id != bot.owner_id
            and variant in other.ratings
            and meetings[other.id] < MOST_MEETINGS
        }

    def distance(opponent: int | Creature) -> float:
        gap = abs(candidates[opponent] - bot.ratings[variant].rating)
        return gap + POINTS_A_MEETING * meetings[opponent]

    sides = Counter(game.side for game in played)
    # By lot when they are even, or a bot that came for one game an hour would always have X's edge.
    side = min(random.sample(list(Mark), 2), key=sides.__getitem__)
    return Pairing(bot.id, side, min(candidates, key=distance), variant)
