"""Ratings, best scores and opponents beaten. Only `finish`, a deletion or a merge changes them."""

from dataclasses import asdict, astuple
from datetime import datetime, timedelta

from django.db.models.functions import Length

from games.engine import Mark
from games.models import BestScore, Game, LadderRating, Player, SoloRating
from games.models.game import GameQuerySet
from games.models.standings import RATINGS, BeatenOpponent, GlickoRating
from games.players.actions.players import lock_players
from games.ratings.glicko import Glicko
from games.ratings.solo import Solo
from games.results.queries.ladder import NEW_BOT, anchor_rating

#: A game shorter than this is a token one. Two accounts could trade those in seconds.
TOKEN_PLIES = 20
#: Of one pair's games, at most so many in so long move their ratings.
TOKEN_GAMES, TOKEN_GAMES_IN = 2, timedelta(days=30)
ALL_GAMES, ALL_GAMES_IN = 10, timedelta(days=1)
DELETED_IDS_KEPT = 1000


def settle_ratings(game: Game, now: datetime) -> None:
    if not (game.rated and game.result and game.x_id and game.o_id) or game.x_id == game.o_id:
        return
    lock_players(game.x_id, game.o_id)
    earlier = Game.objects.between(game.x_id, game.o_id).filter(
        pace=game.pace, x_rating_change__isnull=False
    )
    if _is_one_too_many(game, earlier, now):
        return
    is_first_meeting = not earlier.exists()
    ratings = RATINGS[game.pace].objects
    rows = {
        side: ratings.get_or_create(player_id=player_id, defaults={"played_at": now})[0]
        for side, player_id in ((Mark.X, game.x_id), (Mark.O, game.o_id))
    }
    before = {side: row.at(now) for side, row in rows.items()}
    for side, row in rows.items():
        row.opponents += is_first_meeting
        _count_rated_game(row, game, side, before[side.other], now)


def settle_ladder_ratings(game: Game, now: datetime) -> None:
    """An anchor's rating never moves."""
    lock_players(*game.player_ids)
    newcomer = {**asdict(NEW_BOT), "played_at": now}
    rows = {
        side: LadderRating.objects.get_or_create(
            player_id=player_id, variant=game.variant, defaults=newcomer
        )[0]
        for side in Mark
        if (player_id := game.player_id(side))
    }
    before = {side: row.at(now) for side, row in rows.items()}
    if game.named_opponent:
        before[Mark(game.computer_side)] = anchor_rating(game.named_opponent, game.variant)
    for side, row in rows.items():
        _count_rated_game(row, game, side, before[side.other], now)


def _count_rated_game(
    row: GlickoRating, game: Game, side: Mark, opponent: Glicko, now: datetime
) -> None:
    setattr(game, f"{side}_rating_change", row.count_game(opponent, game.points(side), now))
    row.save()


def _is_one_too_many(game: Game, earlier: GameQuerySet, now: datetime) -> bool:
    if earlier.filter(finished_at__gt=now - ALL_GAMES_IN).count() >= ALL_GAMES:
        return True
    recent = earlier.filter(finished_at__gt=now - TOKEN_GAMES_IN).only("moves")
    return game.ply < TOKEN_PLIES and sum(one.ply < TOKEN_PLIES for one in recent) >= TOKEN_GAMES


def settle_solo_rating(game: Game) -> None:
    if game.solo_rated and game.result and not game.assisted:
        (player_id,) = game.player_ids
        lock_players(player_id)
        newcomer = {"rating": Solo().rating, "peak": 0}
        row, _ = SoloRating.objects.get_or_create(player_id=player_id, defaults=newcomer)
        _count_solo_game(row, game)
        row.save()


def move_solo_rating(guest: Player, account: Player) -> None:
    """Count a guest's games on top of their account's. Call it before the seats move."""
    guests = SoloRating.objects.filter(player=guest)
    if not (row := SoloRating.objects.filter(player=account).first()):
        guests.update(player=account)
        return
    games = list(Game.objects.of(guest.pk).exclude(solo_change=None).order_by("finished_at"))
    for game in games:
        _count_solo_game(row, game)
    Game.objects.bulk_update(games, ["solo_rating", "solo_change"])
    for deleted_ids in guests.values_list("deleted_ids", flat=True):
        row.deleted_ids = [*row.deleted_ids, *deleted_ids][-DELETED_IDS_KEPT:]
    row.save()
    guests.delete()


def note_deleted_solo_game(game: Game) -> None:
    """The rating keeps what the game did to it, and a device may yet send the game again."""
    if game.solo_change is None:
        return
    names = [game.pk, *([game.upload_key.hex] if game.upload_key else [])]
    for row in SoloRating.objects.filter(player__in=game.player_ids):
        row.deleted_ids = [*row.deleted_ids, *names][-DELETED_IDS_KEPT:]
        row.save()


def _count_solo_game(row: SoloRating, game: Game) -> None:
    """Change both in memory."""
    assert game.opponent_rating is not None
    side = game.persons_side
    after = row.solo.after(game.points(side), game.opponent_rating, side)
    row.last_change = game.solo_change = after.rating - row.rating
    row.rating, row.games, row.run = astuple(after)
    row.peak = max(row.peak, after.rating)
    game.solo_rating = None if after.is_provisional else after.rating


def settle_beaten_opponent(game: Game) -> None:
    """A win on a device counts too: unlike a best score, the mark is in no race with others."""
    creature = game.named_opponent
    if creature and game.result == game.persons_side and not game.assisted:
        (player_id,) = game.player_ids
        lock_players(player_id)
        BeatenOpponent.objects.get_or_create(player_id=player_id, creature=creature.key)


def move_beaten_opponents(guest: Player, account: Player) -> None:
    guest.beaten_opponents.filter(creature__in=account.beaten_opponents.values("creature")).delete()
    guest.beaten_opponents.update(player=account)


def settle_best_score(game: Game) -> None:
    is_comparable = isinstance(game.opponent, int) and not (game.assisted or game.replied_on_device)
    if not is_comparable or game.result not in list(Mark):
        return
    winner = Mark(game.result)
    if player_id := game.player_id(winner):
        assert game.finished_at
        assert game.level
        own_moves = (game.ply + (winner is Mark.X)) // 2
        _keep_if_best(
            BestScore(
                player_id=player_id,
                variant=game.variant,
                level=game.level,
                moves=own_moves,
                game_id=game.pk,
                set_at=game.finished_at,
            )
        )


def replace_best_score(game: Game) -> None:
    """If a game that is being deleted holds a best score, the next best win takes its place."""
    for score in BestScore.objects.filter(game=game):
        score.delete()
        wins = Game.objects.filter(
            variant=game.variant, level=game.level, assisted=False, replied_on_device=False
        ).filter(matched=False, creature="")
        for side in Mark:
            as_side = wins.filter(result=side, **{side.value: score.player_id}).exclude(pk=game.pk)
            if quickest := as_side.order_by(Length("moves"), "finished_at").first():
                settle_best_score(quickest)


def move_best_scores(guest: Player, account: Player) -> None:
    for score in guest.best_scores.all():
        score.player = account
        _keep_if_best(score)
    guest.best_scores.all().delete()


def _keep_if_best(score: BestScore) -> None:
    lock_players(score.player_id)
    held = BestScore.objects.filter(
        player=score.player_id, variant=score.variant, level=score.level
    ).first()
    if not held or (score.moves, score.set_at) < (held.moves, held.set_at):
        score.pk = held.pk if held else None
        score.save()
