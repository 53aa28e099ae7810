"""The imported games of which it is not known whose the moves are."""

from collections import Counter

from games.engine import Mark
from games.models import Game, Mode, Player
from games.models.game import GameQuerySet

NAMES_OFFERED = 8


def games_of_unknown_side(player: Player) -> GameQuerySet:
    return Game.objects.filter(x=player, mode=Mode.IMPORTED, own_side="").exclude(moves="")


def likely_names(games: GameQuerySet) -> list[tuple[str, int]]:
    """The players who are in the most of these games, each with their count."""
    names: Counter[str] = Counter()
    for tags in games.values_list("tags", flat=True):
        names.update(sorted({tags[side.name] for side in Mark if tags.get(side.name)}))
    return names.most_common(NAMES_OFFERED)
