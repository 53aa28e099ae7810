"""This feature's part of a player's download."""

from games.engine import Mark
from games.models import DaysRating, Game, Player, Rating, SoloRating
from games.results.queries.opponents import beaten_by


def personal_data(player: Player) -> dict[str, object]:
    games = Game.objects.of(player.pk).with_players().order_by("created_at", "pk")
    facts = "rating", "deviation", "volatility", "games", "played_at"
    return {
        "rating": Rating.objects.filter(player=player).values(*facts).first(),
        "days_rating": DaysRating.objects.filter(player=player).values(*facts).first(),
        "solo_rating": SoloRating.objects.filter(player=player)
        .values("rating", "games", "run", "last_change", "peak", "deleted_ids")
        .first(),
        "best_scores": list(
            player.best_scores.values("variant", "level", "moves", "game", "set_at")
        ),
        "opponents_beaten": [creature.key for creature in beaten_by(player)],
        "games": [_game(game, player) for game in games.iterator()],
    }


def _game(game: Game, player: Player) -> dict[str, object]:
    return {
        "id": game.pk,
        "mode": game.mode,
        "variant": game.variant,
        "your_sides": game.seats_of(player.pk),
        **{
            side.value: {
                "name": game.recorded_name(side),
                "rating": game.rating_label(side),
                "rating_change": game.rating_change(side),
            }
            for side in Mark
        },
        "start": game.start,
        "moves": game.moves,
        "move_seconds": game.move_seconds if game.move_times else None,
        "given_plies": game.given_plies,
        "own_side": game.own_side,
        "time_control": game.time_control,
        "rated": game.rated,
        "assisted": game.assisted,
        "replied_on_device": game.replied_on_device,
        "matched": game.matched,
        "computer_rating": game.opponent_rating,
        "solo": {"rating": game.solo_rating, "change": game.solo_change},
        "result": game.result,
        "reason": game.reason,
        "created_at": game.created_at,
        "finished_at": game.finished_at,
        "tags": game.tags,
    }
