"""Signing in: how a guest becomes an account, or part of one."""

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction

from games.models import Block, Player
from games.players.actions import sanctions
from games.players.actions.naming import add_number
from games.players.actions.players import create_guest, lock_players
from games.players.signals import guest_merged, guest_merging
from games.sockets.actions.connections import disconnect


@transaction.atomic
def sign_in(user: User, guest: Player | None) -> Player:
    """The user's Player. The first time, that is the guest itself, so nothing has to move."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if account := Player.objects.filter(user=user).first():
        if guest:
            merge_guest(guest, account)
            account.refresh_from_db()
        return account
    unclaimed = Player.objects.guests().select_for_update()
    player = (guest and unclaimed.filter(pk=guest.pk).first()) or create_guest()
    _make_account(player, user)
    disconnect(player.pk)
    return player


@transaction.atomic
def merge_guest(guest: Player, account: Player) -> None:
    """Move all that a guest has to an account. Only the first call for a guest does anything."""
    # A game's ending locks its players and then writes the game. The same order cannot deadlock.
    lock_players(guest.pk, account.pk)
    if not Player.objects.guests().filter(pk=guest.pk).update(merged_into=account):
        return

    guest_merging.send(Player, guest=guest, account=account)
    _move_blocks(guest, account)
    guest_merged.send(Player, guest=guest, account=account)
    sanctions.move_sanctions(guest.pk, account.pk)
    disconnect(guest.pk)


def _make_account(guest: Player, user: User) -> None:
    """Guests may share a name and accounts may not, so a taken one gains a number."""
    while True:
        if Player.objects.accounts_named_like(guest.name).exists():
            add_number(guest)
        guest.user = user
        try:
            with transaction.atomic():
                return guest.save()
        except IntegrityError:
            if not Player.objects.accounts_named_like(guest.name).exists():
                raise


def _move_blocks(guest: Player, account: Player) -> None:
    for block in [*guest.blocks.all(), *guest.blocked_by.all()]:
        player, target = (
            account.pk if one == guest.pk else one for one in (block.player_id, block.target_id)
        )
        block.delete()
        if player == target:
            continue
        kept, _ = Block.objects.get_or_create(
            player_id=player, target_id=target, defaults={"kind": block.kind}
        )
        if block.kind == Block.Kind.BLOCK:  # a block outranks a mute
            Block.objects.filter(pk=kept.pk).update(kind=block.kind)
