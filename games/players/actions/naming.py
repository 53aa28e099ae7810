"""Changing a name. No player may take one that looks like an account's."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.base.lookalikes import skeleton
from games.base.refusals import Refusal, RefusalError
from games.base.text import name_key
from games.models import Player
from games.players import limits
from games.players.actions.players import lock_actor, lock_players
from games.players.names import clean_name, numbered
from games.players.signals import name_reset, player_renamed


@transaction.atomic
def lock_and_rename(player_id: int, text: str) -> None:
    rename(lock_actor(player_id), text)


def rename(player: Player, text: str) -> None:
    """Change a name at the player's own request."""
    if player.is_pupil:
        raise RefusalError(Refusal.NOT_ALLOWED, _("Only your teacher can change your name."))
    limits.RENAMES.spend(player.pk)
    give_name(player, text)


def give_name(player: Player, text: str) -> None:
    """Store a name. Raises RefusalError if it is a bad one, or someone else's."""
    if text != player.name:
        _store_name(player, clean_name(text))


@transaction.atomic
def reset_name(player: Player, text: str) -> None:
    """A moderator's, which also reaches where the player's own would not."""
    lock_players(player.pk)
    give_name(player, text)
    name_reset.send(Player, player_id=player.pk, now=timezone.now())


def add_number(player: Player) -> None:
    """Tell a player apart from someone with a better claim to their name."""
    for name in numbered(player.name):
        with suppress(RefusalError):
            _store_name(player, name)
            break


@contextmanager
def claiming_name(name: str, player_id: int | None = None) -> Iterator[None]:
    """Refuse a name like an account's, even one that is taken while the block stores it."""
    alike = Player.objects.accounts_named_like(name).exclude(pk=player_id or 0)
    if alike.filter(name_key=name_key(name)).exists():
        raise RefusalError(
            Refusal.NAME_TAKEN, _("An account already has that name. Choose another.")
        )
    taken = RefusalError(
        Refusal.NAME_TAKEN, _("That looks too much like an account's name. Choose another.")
    )
    if alike.exists():
        raise taken
    try:
        yield
    except IntegrityError:
        raise taken from None


@transaction.atomic
def _store_name(player: Player, name: str) -> None:
    with claiming_name(name, player.pk):
        Player.objects.filter(pk=player.pk).update(
            name=name, name_key=name_key(name), name_skeleton=skeleton(name), namesake_number=0
        )
    player_renamed.send(Player, player_id=player.pk, name=name, now=timezone.now())
    player.name, player.namesake_number = name, 0
