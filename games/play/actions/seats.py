"""Who holds a game's seats, and whether they are there."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.base.refusals import RefusalError
from games.engine import Mark
from games.models import Connection, Ending, Game, Offer, Player
from games.play import pace
from games.play.actions.change import game_action
from games.play.actions.checks import seat_of
from games.play.actions.finish import finish
from games.play.broadcast import publish_game
from games.players.actions.players import lock_players

#: A live offer of a rematch outlasts its maker's dropped link, but not a longer absence.
REMATCH_OFFER_OUTLASTS = timedelta(seconds=60)


def move_seats(guest: Player, account: Player) -> None:
    """Give an account its guest's games."""
    if Game.objects.of(guest.pk).filter(pace=pace.DAYS.name).exists():
        Player.objects.filter(pk=account.pk).update(plays_by_days=True)
    # The new version makes an action that has already read the old seats start again.
    Game.objects.filter(x=guest).update(x=account, version=F("version") + 1)
    Game.objects.filter(o=guest).update(o=account, version=F("version") + 1)


def vacate_seats(player: Player, now: datetime) -> None:
    """Take a player who is being erased out of their games. Those with nobody else go."""
    forfeit_games(player, now, Ending.RESIGNATION)
    games = Game.objects.of(player.pk)
    games.filter(Q(x=None) | Q(o=None) | Q(x=F("o"))).delete()
    # The new version makes open pages fetch the game again, now without the name.
    games.update(version=F("version") + 1)
    for side in Mark:  # a name that a host gave them goes too
        for game in games.filter(Q((side.value, player)), tags__has_key=side.name):
            del game.tags[side.name]
            game.save(update_fields=["tags"])


def forfeit_games(player: Player, now: datetime, reason: Ending) -> None:
    """End the games of a player who is erased or banned. It locks them and their opponents."""
    playing = pace.in_progress().of(player.pk)
    lock_players(player.pk, *(seat for game in playing for seat in game.player_ids))
    for game_id in playing.values_list("pk", flat=True):
        forfeit(game_id, now, player.pk, reason)


def show_new_name(player_id: int, now: datetime) -> None:
    """Tell the online games in progress. The job `show_new_names` finds any other open game."""
    playing = pace.in_progress().of(player_id)
    playing.update(version=F("version") + 1)
    for game in playing.with_players():
        publish_game(game, now)


@game_action
def name_seat(game: Game, now: datetime, player_id: int, name: str) -> None:
    """Show an online game's player under a host's name for them, or with none, their own."""
    tags = game.tags | {side.name: name for side in game.seats_of(player_id)}
    game.tags = {tag: text for tag, text in tags.items() if text}


def update_seats(games: QuerySet[Game], now: datetime) -> None:
    """Bring each seat's presence, and what it has seen, into line with the open connections."""
    out_of_line = games.filter(_shown_wrongly(Mark.X) | _shown_wrongly(Mark.O))
    # Look again, or a reload's close could write "away" after its open saw no need to write.
    while game_ids := list(out_of_line.values_list("pk", flat=True)):
        for game_id in game_ids:
            with suppress(RefusalError):  # it has just been deleted
                _mark_absences(game_id, now)


def _shown_wrongly(side: Mark) -> Q:
    seat = Connection.objects.filter(game=OuterRef("pk"), player=OuterRef(side.value))
    has_seen_news = Q(Exists(seat.looking()), **{f"{side}_has_news": True})
    is_wrong = Q(Exists(seat)) ^ Q(**{f"{side}_away_since": None})
    return (is_wrong & ~Q(computer_side=side)) | has_seen_news


@game_action
def _mark_absences(game: Game, now: datetime) -> None:
    seated = Connection.objects.filter(game=game)
    present = set(seated.values_list("player", flat=True))
    must_stay = pace.PACES[game.pace].keeps_players_busy
    for side in Mark:
        here = game.player_id(side) in present or game.computer_side == side
        since = game.away_since(side)
        game.set_away_since(side, None if here else since or now)
        if game.has_news(side) and seated.looking().filter(player=game.player_id(side)):
            game.set_has_news(side, has_news=False)
        was_asking = (game.offer, game.offer_by) == (Offer.REMATCH, side)
        if was_asking and must_stay and since and now - since > REMATCH_OFFER_OUTLASTS:
            game.offer = game.offer_by = ""
    all_here = not (game.x_away_since or game.o_away_since)
    if all_here and game.waits_until and not game.is_over:
        game.waits_until, game.turn_started_at = None, now


@game_action
def forfeit(game: Game, now: datetime, player_id: int, reason: Ending) -> None:
    """Lose, even if a clock has just run out: nobody will be here to wait for the sweeper."""
    if game.is_over:
        return
    if game.is_under_way:
        finish(game, now, seat_of(game, player_id).other, reason)
    else:
        game.aborted_by = seat_of(game, player_id)
        finish(game, now, "", Ending.ABORTED)
