"""Changing a solo rating. games.play.actions.stakes decides when, and stores the game."""

from collections.abc import Iterable
from dataclasses import astuple

from games.ai.ladder import level_rating, nearest_rating
from games.engine import Mark, Variant
from games.models import Game, Player, SoloRating
from games.models.game import LEVEL_NAMES, MATCH_ME, Opponent, SoloState
from games.players.actions.players import lock_players
from games.ratings.solo import Solo

#: A device may send a game again after it has been deleted. Each game has up to two names.
DELETED_NAMES_KEPT = 200


def opponent_terms(
    player_id: int, opponent: Opponent, variant: str, side: Mark, rating: int | None = None
) -> dict[str, object]:
    """The fields of a new game. `rating` is the one that a device chose for Match me."""
    rules = Variant(variant)
    if opponent != MATCH_ME:
        return {"level": opponent, "opponent_rating": level_rating(opponent, rules)}
    if rating is None:
        row = _row_of(player_id)
        rating = Solo(row.rating, row.games, row.run).opponent(rules, side)
    rung = nearest_rating(rating, rules)
    level = min(LEVEL_NAMES, key=lambda level: abs(level_rating(level, rules) - rung))
    return {"level": level, "opponent_rating": rung, "matched": True}


def count_game(player_id: int, game: Game, score: float, *, in_place_of_loss: bool) -> None:
    """Move the rating, and note the change on the game in memory."""
    lock_players(player_id)
    row = _row_of(player_id)
    if in_place_of_loss:
        row.rating -= game.solo_change or 0
        row.games = max(0, row.games - 1)
        row.run += row.run < 0
    _count(row, game, score)
    row.save()


def count_again(player_id: int, games: Iterable[Game]) -> list[Game]:
    """Count games that have moved another player's rating, noting their new changes in memory."""
    row, counted = _row_of(player_id), list(games)
    for game in counted:
        is_played_out = game.solo_state == SoloState.COUNTED
        _count(row, game, game.points(game.persons_side) if is_played_out else 0)
    row.save()
    return counted


def move_solo_rating(guest: Player, account: Player) -> None:
    """An account that has a rating keeps it."""
    if not (guests := SoloRating.objects.filter(player=guest).first()):
        return
    if own := SoloRating.objects.filter(player=account).first():
        own.deleted_games = [*own.deleted_games, *guests.deleted_games][-DELETED_NAMES_KEPT:]
        own.save()
        guests.delete()
    else:
        SoloRating.objects.filter(player=guest).update(player=account)


def remember_deleted(player_id: int, game: Game) -> None:
    row = _row_of(player_id)
    names = [game.pk, game.upload_key.hex] if game.upload_key else [game.pk]
    row.deleted_games = [*row.deleted_games, *names][-DELETED_NAMES_KEPT:]
    row.save()


def _row_of(player_id: int) -> SoloRating:
    row = SoloRating.objects.filter(player=player_id).first()
    return row or SoloRating(player_id=player_id, rating=Solo().rating, peak=0)


def _count(row: SoloRating, game: Game, score: float) -> None:
    assert game.opponent_rating is not None
    before = Solo(row.rating, row.games, row.run)
    after = before.after(score, game.opponent_rating, game.persons_side)
    row.rating, row.games, row.run = astuple(after)
    row.peak = max(row.peak, after.rating)
    row.last_change = game.solo_change = after.rating - before.rating
    game.solo_rating = after.rating
