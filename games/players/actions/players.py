from collections.abc import Collection
from datetime import date, datetime
from itertools import chain

from django.db.models import F
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.models import Block, DailyReturns, Game, Mode, Player
from games.players.names import friendly_name, numbered


def lock_players(*player_ids: int) -> dict[int, Player]:
    """Make other transactions about these players wait until this one ends.

    The order rules out deadlock. On SQLite this only reads: its transactions take turns anyway.
    """
    rows = Player.objects.select_for_update(no_key=True).filter(pk__in=player_ids).order_by("pk")
    return {player.pk: player for player in rows}


def lock_with_bots(player: Player) -> list[Player]:
    """The player's bots and then the player, locked in one step with all whom they are playing."""
    bots = Player.objects.filter(owner=player.pk).order_by("pk")
    ids = [player.pk, *bots.values_list("pk", flat=True)]
    playing = Game.objects.filter(mode=Mode.ONLINE, finished_at=None).of(*ids)
    lock_players(*ids, *(seat for seats in playing.values_list("x", "o") for seat in seats if seat))
    return [*bots, player]  # read again, since one may have been made meanwhile


def lock_actor(player_id: int, *others: int) -> Player:
    """Lock the acting player and the others concerned, so that checks on them stay true."""
    player = lock_players(player_id, *others).get(player_id)
    # Each of these ends the player's sockets, but a request may already be on its way.
    if not player or player.merged_into_id:
        raise RefusalError(Refusal.TRY_AGAIN, _("You have just signed in or out. Try again."))
    if player.banned:
        raise player.ban_refusal()
    return player


def create_guest(arrival_key: str | None = None) -> Player:
    """Of two requests that come with one key, the second gets the first one's guest."""
    name = friendly_name()
    names = chain([name], numbered(name))
    free = (one for one in names if not Player.objects.accounts_named_like(one).exists())
    if not arrival_key:
        return Player.objects.create(name=next(free))
    keyed = Player.objects.filter(arrival_key=arrival_key)
    keyed.exclude(user=None, merged_into=None).update(arrival_key=None)
    return Player.objects.get_or_create(arrival_key=arrival_key, defaults={"name": next(free)})[0]


def set_block(player: Player, target_id: int, kind: Block.Kind | None) -> None:
    """Mute or block another player. None lifts either."""
    if target_id == player.pk or not Player.objects.filter(pk=target_id).exists():
        raise RefusalError(Refusal.NOT_FOUND, _("There is no such other player."))
    if kind:
        Block.objects.update_or_create(player=player, target_id=target_id, defaults={"kind": kind})
    else:
        Block.objects.filter(player=player, target=target_id).delete()


def show_games(player: Player, *, is_shown: bool) -> None:
    Player.objects.accounts().filter(pk=player.pk).update(shows_games=is_shown)


def show_achievements(player: Player, *, is_shown: bool) -> None:
    Player.objects.accounts().filter(pk=player.pk).update(shows_achievements=is_shown)


def keep_language(player: Player, language: str) -> None:
    Player.objects.filter(pk=player.pk).update(language=language)


def note_visit(player: Player, day: date) -> None:
    """Their session's cookie has come with a request."""
    if player.arrival_key:
        Player.objects.filter(pk=player.pk).update(arrival_key=None)
        player.arrival_key = None
    if Player.objects.filter(pk=player.pk, last_visit__lt=day).update(last_visit=day):
        DailyReturns.objects.bulk_create([DailyReturns(day=day)], ignore_conflicts=True)
        DailyReturns.objects.filter(day=day).update(players=F("players") + 1)


def note_seeking(player_ids: Collection[int], now: datetime) -> None:
    Player.objects.filter(pk__in=player_ids).update(sought_game_at=now)
