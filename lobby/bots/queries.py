"""Bots as their owner's page and their own pages show them."""

from typing import NamedTuple

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.engine import Variant
from games.models import Connection, Player
from games.play import pace
from games.players.meeting import may_meet
from lobby.challenges.actions.challenges import takes_challenges
from lobby.models.terms import Terms
from lobby.presence.queries.roster import online_players


class OwnBot(NamedTuple):
    bot: Player
    is_connected: bool
    token_version: str


class Availability(NamedTuple):
    is_connected: bool
    #: The game against a person that keeps it busy.
    game_id: str | None = None
    #: Those on which the viewer can challenge it just now.
    terms: Terms | None = None


def own_bot(owner_id: int, bot_id: int) -> Player:
    if bot := Player.objects.filter(pk=bot_id, owner=owner_id).first():
        return bot
    raise RefusalError(Refusal.NOT_FOUND, _("That bot is not yours, or has been deleted."))


def own_bots(owner: Player) -> list[OwnBot]:
    connected = set(online_players().filter(owner=owner).values_list("pk", flat=True))
    bots = owner.bots.order_by("pk")
    return [OwnBot(bot, bot.pk in connected, token_version(bot)) for bot in bots]


def token_version(bot: Player) -> str:
    """Tells one of a bot's tokens from the next, and gives away neither it nor its hash."""
    return salted_hmac("lobby.bots.token", bot.token_hash, algorithm="sha256").hexdigest()[:12]


def availability_for(viewer: Player | None, bot: Player) -> Availability:
    if game_id := pace.keeping_players_busy().of(bot.pk).values_list("pk", flat=True).first():
        return Availability(is_connected=True, game_id=game_id)
    sockets = Connection.objects.filter(player=bot, in_lobby=True, revoked=False)
    if not (variants := list(sockets.values_list("only_variant", flat=True))):
        return Availability(is_connected=False)
    if viewer:
        is_willing = takes_challenges(bot, viewer.pk) and may_meet(viewer.pk, bot.pk)
    else:
        is_willing = bot.challenges_from == Player.ChallengesFrom.ANYONE
    terms = Terms(variant=Variant(max(variants) or Variant.STANDARD))
    return Availability(is_connected=True, terms=terms if is_willing else None)
