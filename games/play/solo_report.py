"""What a player's own pages are told of their solo rating. No snapshot holds any of it."""

from datetime import datetime

from games.models import BestScore, Game, Mode, Player
from games.results.queries.solo import solo_standing

#: As many as a device keeps copies of.
GAMES_REPORTED = 20


def solo_report(player: Player | None, now: datetime, game_id: str = "") -> dict[str, object]:
    """The rating, and how the latest games and the one named bear on it."""
    standing = solo_standing(player)
    own = Game.objects.of(player.pk) if player else Game.objects.none()
    games = own.filter(mode=Mode.COMPUTER)
    latest = games.order_by("-turn_started_at").values("pk")[:GAMES_REPORTED]
    reported = list(Game.objects.filter(pk__in=latest).union(games.filter(pk=game_id)))
    best = set(BestScore.objects.filter(game__in=reported).values_list("game", flat=True))
    return {
        "at": round(now.timestamp() * 1000),
        "solo": standing and standing.solo,
        "peak": standing.peak if standing else 0,
        "games": {
            game.pk: {
                "state": game.solo_state,
                "side": game.persons_side,
                "opponent": game.opponent_rating,
                "rating": game.solo_rating,
                "change": game.solo_change,
                "is_quickest": game.pk in best,
            }
            for game in reported
        },
    }
