"""The challenges' part of the list of what awaits a player."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils.functional import lazystr
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.models import PaceName, Player
from games.play import awaiting, timing
from games.play.awaiting import Item
from games.players.meeting import hidden_from
from games.results.queries.rivalries import Score, scores_among
from lobby.models import Challenge, Closure, Kind
from lobby.names.queries import aliases_known_to

NEARLY_DUE = timedelta(days=1)

_REFUSALS: dict[tuple[str, Closure | None], StrOrPromise] = {
    (Kind.DIRECT, Closure.DECLINED): _("%(name)s declined your challenge"),
    (Kind.DIRECT, Closure.EXPIRED): _("%(name)s did not answer your challenge"),
    (Kind.QUICK, Closure.EXPIRED): _("Nobody took your offer"),
    (Kind.INVITE, Closure.EXPIRED): _("Your invitation has expired"),
}
#: With no name, since its opponent may have been banned, or hidden from the player.
_CLOSED = _("Your challenge is no longer open")


def items_for(player: Player, now: datetime) -> list[Item]:
    """Live challenges are not among them. They last minutes, and have cards on the open pages."""
    if not (player.plays_by_days or player.sought_game_at):
        return []
    own = Challenge.objects.filter(challenger=player)
    listed = (
        Challenge.objects.open(now).filter(opponent=player, pace=PaceName.DAYS)
        | own.news(now)
        | own.filter(game__waits_until__gt=now, game__finished_at=None)
    ).of(player.pk)  # said again, or the join has the database read everyone's
    related = listed.select_related("challenger", "opponent", "game__x", "game__o")
    found = list(related.order_by("-ends_at"))
    people = {pk for one in found if one.opponent_id for pk in one.player_ids}
    aliases = aliases_known_to([player.pk] if people else [], now)[player.pk]
    score, hidden = scores_among(people), hidden_from(player, people)

    def name_of(other: Player | None) -> str:
        return aliases.get(other.pk, other.name) if other and other.pk not in hidden else ""

    items = []
    for challenge in found:
        if challenge.game:
            items += _live_game(challenge)
        elif challenge.outcome_at(now):
            items.append(_refusal(challenge, name_of(challenge.opponent), now))
        else:
            items.append(_incoming(challenge, name_of(challenge.challenger), score, now))
    return items


def _incoming(
    challenge: Challenge, name: str, score: Callable[[int, int], Score], now: datetime
) -> Item:
    assert challenge.opponent_id
    terms = lazystr(challenge.terms.for_opponent())
    standing = score(challenge.opponent_id, challenge.challenger_id).summary
    return Item(
        awaiting.Kind.CHALLENGE,
        challenge.pk,
        reverse("lobby"),
        tag=f"challenger-{challenge.challenger_id}",  # so that nobody can pile them up
        name=name,
        message=_("%(name)s challenges you"),
        detail=format_lazy("{} · {}", terms, standing) if standing else terms,
        due_at=challenge.ends_at,
        is_nearly_due=challenge.ends_at - now < NEARLY_DUE,
        answer_url=reverse("answer-challenge", args=[challenge.pk]),
    )


def _refusal(challenge: Challenge, name: str, now: datetime) -> Item:
    message = _REFUSALS.get((challenge.kind, challenge.outcome_at(now)), _CLOSED)
    return Item(
        awaiting.Kind.REFUSAL,
        challenge.pk,
        reverse("lobby"),
        tag=challenge.pk,
        name=name,
        message=_CLOSED if challenge.opponent and not name else message,
        detail=lazystr(challenge.terms),
        answer_url=reverse("answer-challenge", args=[challenge.pk]),
    )


def _live_game(invitation: Challenge) -> list[Item]:
    game = invitation.game
    assert game
    return [
        Item(
            awaiting.Kind.LIVE_GAME,
            game.pk,
            game.get_absolute_url(),
            tag=game.pk,
            name=game.name_of(side.other),
            due_at=timing.move_due_at(game),
            game=game,
            side=side,
        )
        for side in game.seats_of(invitation.challenger_id)[:1]
    ]
