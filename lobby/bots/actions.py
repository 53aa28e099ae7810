"""What an owner does with their bots. A token is returned once, and only its hash is stored."""

from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.base.text import name_key
from games.models import Player
from games.players.actions.erase import erase_player
from games.players.actions.naming import claiming_name
from games.players.actions.players import lock_actor
from games.players.names import clean_name
from games.sockets.actions.connections import disconnect
from games.sockets.tokens import hash_of, new_token
from lobby.bots import limits
from lobby.bots.queries import own_bot, token_version


class IssuedToken(NamedTuple):
    bot: Player
    token: str


@transaction.atomic
def make_bot(owner_id: int, text: str) -> IssuedToken:
    owner = lock_actor(owner_id)
    limits.TOKEN_REQUESTS.spend(owner_id)
    name, token = clean_name(text), new_token()
    if owner.bots.filter(name_key=name_key(name)).exists():  # most likely a reload
        raise RefusalError(
            Refusal.REPEATED,
            _("You already have a bot with that name. If its token is lost, get a new one."),
        )
    limits.BOTS.enforce(owner.bots.count() + 1)
    with claiming_name(name):
        limits.NEW_BOTS.spend(owner_id)
        bot = owner.bots.create(name=name, token_hash=hash_of(token), shows_games=True)
    return IssuedToken(bot, token)


@transaction.atomic
def replace_token(owner_id: int, bot_id: int, seen_version: str) -> IssuedToken:
    """Only the token that the owner saw, or a reload would end the one that they had copied."""
    lock_actor(owner_id, bot_id)
    bot = own_bot(owner_id, bot_id)
    if seen_version != token_version(bot):
        raise RefusalError(
            Refusal.STALE, _("That bot’s token had already changed, so it was left as it is.")
        )
    limits.TOKEN_REQUESTS.spend(owner_id)
    _store_hash(bot, hash_of(token := new_token()))
    return IssuedToken(bot, token)


@transaction.atomic
def revoke_token(owner_id: int, bot_id: int) -> None:
    """A banned owner may, since the token would work again once the ban ends."""
    _store_hash(own_bot(owner_id, bot_id), "")


def delete_bot(owner_id: int, bot_id: int, now: datetime) -> None:
    erase_player(own_bot(owner_id, bot_id), now)


def _store_hash(bot: Player, token_hash: str) -> None:
    Player.objects.filter(pk=bot.pk).update(token_hash=token_hash)
    disconnect(bot.pk)
