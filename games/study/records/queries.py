"""The imported games of which it is not known whose the moves are."""

from collections import Counter

from django_stubs_ext import StrOrPromise

from games.engine import Mark
from games.engine.records import played_by_bot
from games.models import Game, Mode, Player
from games.models.game import GameQuerySet
from games.models.shown_names import labelled

NAMES_OFFERED = 8


def games_of_unknown_side(player: Player) -> GameQuerySet:
    return Game.objects.filter(x=player, mode=Mode.IMPORTED, own_side="").exclude(moves="")


def likely_names(games: GameQuerySet) -> list[tuple[str, StrOrPromise, int]]:
    """The players who are in the most of these games, each as named, as shown, and counted."""
    names: Counter[str] = Counter()
    bots = set()
    for tags in games.values_list("tags", flat=True):
        names.update(sorted({tags[side.name] for side in Mark if tags.get(side.name)}))
        bots |= {tags.get(side.name) for side in Mark if played_by_bot(tags, side)}
    likeliest = names.most_common(NAMES_OFFERED)
    return [(name, labelled(name, is_bot=name in bots), count) for name, count in likeliest]
