"""How each opening has gone in the site's latest online games.

A look-up could not count so many, so each process counts them now and then, and keeps the result.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from games.engine import Mark, Variant
from games.models import Game, Mode, Result
from games.models.game_indexes import HAS_OPENING_KEY

LATEST_GAMES = 20_000
#: A line is shown once it has these, without counting its busiest player or their games.
FEWEST_GAMES, FEWEST_PLAYERS = 10, 5
#: An exact count would show each game as it came in, however busy the line.
GAMES_STEP = 10


class SiteResults(NamedTuple):
    games: int  # at least
    x_score: int  # out of 100

    def score_of(self, side: Mark) -> int:
        return self.x_score if side is Mark.X else 100 - self.x_score


class _Played(NamedTuple):
    opening_key: str
    x_points: float
    players: set[int | None]  # all who have deleted their accounts count as one


_X_POINTS = {Result.X.value: 1, Result.DRAW.value: 0.5, Result.O.value: 0}
_counted: dict[str, dict[str, SiteResults]] = {}


def site_results(variant: Variant, key: str) -> SiteResults | None:
    return _counted.get(variant, {}).get(key)


def count_site_results() -> None:
    online = Game.objects.filter(HAS_OPENING_KEY, mode=Mode.ONLINE, with_bot=False)
    latest = online.order_by("-created_at")[:LATEST_GAMES]
    rows = latest.values_list("variant", "opening_key", "result", "x", "o")
    by_variant: dict[str, list[_Played]] = {variant: [] for variant in Variant}
    for variant, key, result, x, o in rows:
        by_variant[variant].append(_Played(key, _X_POINTS[result], {x, o}))
    _counted.update({variant: dict(_lines(games, 2)) for variant, games in by_variant.items()})


def _lines(games: list[_Played], letters: int) -> Iterator[tuple[str, SiteResults]]:
    """The lines of that length that may be shown, and the longer ones that follow from them."""
    by_line = defaultdict(list)
    for game in games:
        if len(game.opening_key) >= letters:
            by_line[game.opening_key[:letters]].append(game)
    for line, alike in by_line.items():
        if _is_a_crowd(alike):
            score = round(100 * sum(game.x_points for game in alike) / len(alike))
            yield line, SiteResults(len(alike) // GAMES_STEP * GAMES_STEP, score)
            yield from _lines(alike, letters + 2)


def _is_a_crowd(games: list[_Played]) -> bool:
    played = Counter(player for game in games for player in game.players)
    if len(games) - max(played.values()) < FEWEST_GAMES or len(played) <= FEWEST_PLAYERS:
        return False
    # A line that is mostly one player's shows their record. Nobody can be known by a deleted one.
    del played[None]
    return max(played.values()) <= len(games) / 2
