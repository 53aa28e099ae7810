"""Bans and mutes. With no end, one holds until a moderator lifts it."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.models import Player
from games.models.player import PlayerQuerySet
from games.players.actions.players import lock_with_bots
from games.players.signals import player_banned
from games.sockets.actions.connections import disconnect


@transaction.atomic
def ban(player: Player, reason: str = "", until: datetime | None = None) -> None:
    """An owner and their bots are banned together, whichever of them is named."""
    person = player.owner or player
    for one in lock_with_bots(person):
        player_banned.send(Player, player=one, now=timezone.now())
        disconnect(one.pk)
    _sharing_ban(person).update(banned=True, ban_reason=reason, banned_until=until)


def lift_ban(player: Player) -> None:
    _sharing_ban(player.owner or player).update(banned=False, ban_reason="", banned_until=None)


def mute(player: Player, reason: str = "", until: datetime | None = None) -> None:
    _with_former_guests(player).update(muted=True, mute_reason=reason, muted_until=until)


def lift_mute(player: Player) -> None:
    _with_former_guests(player).update(muted=False, mute_reason="", muted_until=None)


def lift_expired(now: datetime) -> None:
    # Looking first spares SQLite a write lock.
    if (bans := Player.objects.filter(banned_until__lte=now)).exists():
        bans.update(banned=False, ban_reason="", banned_until=None)
    if (mutes := Player.objects.filter(muted_until__lte=now)).exists():
        mutes.update(muted=False, mute_reason="", muted_until=None)


def move_sanctions(guest_id: int, account_id: int) -> None:
    """Give an account its guest's ban and mute. Of two, the longer holds."""
    guest, account = (Player.objects.get(pk=pk) for pk in (guest_id, account_id))
    if guest.banned and not (account.banned and _lasts(account.banned_until, guest.banned_until)):
        ban(account, guest.ban_reason, guest.banned_until)
    if guest.muted and not (account.muted and _lasts(account.muted_until, guest.muted_until)):
        mute(account, guest.mute_reason, guest.muted_until)


def _lasts(until: datetime | None, as_long_as: datetime | None) -> bool:
    return until is None or (as_long_as is not None and until >= as_long_as)


def _sharing_ban(person: Player) -> PlayerQuerySet:
    return _with_former_guests(person) | Player.objects.filter(owner=person)


def _with_former_guests(player: Player) -> PlayerQuerySet:
    """A banned browser's cookie may name one of them."""
    return Player.objects.filter(Q(pk=player.pk) | Q(merged_into=player))
