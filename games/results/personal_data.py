"""This feature's part of a player's download."""

from games.base.tasks import in_batches
from games.engine import Mark
from games.models import DaysRating, Game, Player, Rating, SoloRating
from games.models.game import GameQuerySet
from games.players.meeting import games_as_seen_by
from games.results.queries.opponents import beaten_by

_RATING = "rating", "deviation", "volatility", "games", "played_at"


def personal_data(player: Player) -> dict[str, object]:
    return {
        "rating": Rating.objects.filter(player=player).values(*_RATING).first(),
        "days_rating": DaysRating.objects.filter(player=player).values(*_RATING).first(),
        "solo_rating": SoloRating.objects.filter(player=player)
        .values("rating", "games", "run", "last_change", "peak", "deleted_ids")
        .first(),
        "best_scores": list(
            player.best_scores.values("variant", "level", "moves", "game", "set_at")
        ),
        "opponents_beaten": [creature.key for creature in beaten_by(player)],
        "games": [_game(game, player) for game in _games_of(player).iterator()],
        "bots": [_bot(bot, player) for bot in player.bots.order_by("pk")],
    }


def _games_of(player: Player) -> GameQuerySet:
    return Game.objects.of(player.pk).with_players().order_by("created_at", "pk")


def _bot(bot: Player, owner: Player) -> dict[str, object]:
    return {
        "name": bot.name,
        "created_at": bot.created_at,
        "has_token": bool(bot.token_hash),
        "challenges_from": bot.challenges_from,
        "ladder_ratings": list(bot.ladder_ratings.order_by("variant").values("variant", *_RATING)),
        # Its owner has not met those who played it, and they may be hidden by now.
        "games": [
            _game(game, bot)
            for batch in in_batches(list(_games_of(bot)))
            for game in games_as_seen_by(owner, batch)
        ],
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
                "bot": game.is_bot(side),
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
        "ladder": game.is_ladder,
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
