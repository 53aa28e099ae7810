"""Challenges as pages show them, and the days games that wait for whoever comes next."""

from collections import defaultdict
from datetime import datetime, timedelta
from itertools import islice

from django.utils.functional import lazystr
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.results.queries.rivalries import scores_among
from lobby.models import Challenge, Kind
from lobby.presence.queries.circles import Circles, circles_of
from lobby.presence.queries.roster import Viewpoint
from lobby.protocol import (
    ChallengeView,
    OfferView,
    Person,
)

OFFERS_SHOWN = 10
#: With many to spare, since a viewer cannot take those of a circle that they are not in.
OFFERS_READ = 100

OpenOffer = tuple[OfferView, Circles]


def read_offers(now: datetime) -> list[OpenOffer]:
    """The oldest, each with its maker's circles."""
    offers = Challenge.objects.open(now).offers().select_related("challenger")
    oldest = offers.order_by("created_at")[:OFFERS_READ]
    circles = circles_of([one.challenger_id for one in oldest], now)
    return [(_view_of(one), circles[one.challenger_id]) for one in oldest]


def offers_for(player_id: int, viewpoint: Viewpoint, offers: list[OpenOffer]) -> list[OfferView]:
    hidden = {player_id, *viewpoint.blocked_by}
    seen = (one for one, circles in offers if viewpoint.sees(one.player.id, circles))
    return list(islice((one for one in seen if one.player.id not in hidden), OFFERS_SHOWN))


def _view_of(offer: Challenge) -> OfferView:
    maker = Person(offer.challenger_id, offer.challenger.name)
    return OfferView(offer.pk, maker, lazystr(offer.terms.for_opponent()))


#: A closed challenge stays in the state for this long, so that the page can say why it went.
CLOSED_SHOWN_FOR = timedelta(seconds=60)


def read_challenges(
    ids: set[int], aliases: defaultdict[int, dict[int, str]], now: datetime
) -> defaultdict[int, list[ChallengeView]]:
    views = defaultdict(list)
    recent = Challenge.objects.of(*ids).filter(ends_at__gt=now - CLOSED_SHOWN_FOR)
    found = list(recent.prefetch_related("challenger", "opponent").order_by("created_at"))
    score = scores_among({pk for one in found if one.opponent_id for pk in one.player_ids})
    for challenge in found:
        for player_id in challenge.player_ids:
            incoming = player_id == challenge.opponent_id
            other = challenge.challenger if incoming else challenge.opponent
            view = ChallengeView(
                id=challenge.pk,
                kind=challenge.kind,
                incoming=incoming,
                other=Person(other.pk, aliases[player_id].get(other.pk, other.name), other.is_bot)
                if other
                else None,
                terms=_terms_in_words(challenge, incoming=incoming),
                variant=challenge.terms.variant,
                outcome=challenge.outcome_at(now),
                pace=challenge.pace,
                score=score(player_id, other.pk).summary if other else None,
                game=challenge.game_id,
            )
            views[player_id].append(view)
    return views


def _terms_in_words(challenge: Challenge, *, incoming: bool) -> StrOrPromise:
    terms = challenge.terms.for_opponent() if incoming else challenge.terms
    if challenge.kind == Kind.QUICK and challenge.is_live and terms.clock:
        # Translators: follows the terms of a search for an opponent.
        return format_lazy("{} · {}", lazystr(terms), _("a slower clock if need be"))
    return lazystr(terms)
