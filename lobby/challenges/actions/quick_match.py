"""Pairing players whom one game suits."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.alerts.actions import queue as alerts
from games.base.refusals import Refusal, RefusalError
from games.models import Rating
from games.play.actions.start import require_free
from games.players.actions.players import lock_actor, lock_players
from games.ratings.glicko import Glicko
from lobby.challenges.actions.challenges import claim, open_challenge
from lobby.models import Challenge, Closure, Kind
from lobby.models.clocks import CLOCK_NAMES
from lobby.models.terms import Terms
from lobby.presence.queries.relations import who_may_play
from lobby.presence.queries.roster import reachable_players

#: A rated seek at first takes only an opponent this close, and then asks for less and less.
CLOSE_RATINGS = 200
WIDENING_A_SECOND = 50
#: A live seek waits so long for its own clock, and then takes a slower one too.
HOLDS_OUT_FOR = timedelta(seconds=5)
#: An offer can fail for its side, a block, or its maker's limit of games.
OFFERS_TRIED = 50


def seek(player_id: int, terms: Terms, now: datetime) -> Challenge:
    if terms.clock not in CLOCK_NAMES:
        message = _("“Play anyone” takes no custom clock. Choose a listed one, or play a friend.")
        raise RefusalError(Refusal.BAD_OPTIONS, message)
    # Committed before the pairing, so that of two who seek at once, the later sees the other.
    with transaction.atomic():
        require_free(lock_actor(player_id), terms.pace, is_actor=True)
        challenge = open_challenge(Kind.QUICK, player_id, None, terms, now)
    if challenge.is_live:
        pair_waiting(now)
    else:
        _take_an_offer(challenge, now)
    return challenge


def _take_an_offer(seeker: Challenge, now: datetime) -> None:
    """The oldest that suits, whether or not its maker is here."""
    wanted = seeker.terms
    others = Challenge.objects.open(now).offers().exclude(challenger=seeker.challenger_id)
    alike = others.filter(
        stored_terms__clock=wanted.clock,
        stored_terms__variant=wanted.variant.value,
        stored_terms__rated=wanted.rated,
    )
    for earlier in alike.order_by("created_at")[:OFFERS_TRIED]:
        if (agreed := earlier.terms.agreed_with(wanted)) and _pair(earlier, seeker, agreed, now):
            return


def pair_waiting(now: datetime) -> None:
    """Start every live game that suits two connected players.

    The same clock comes first, and then the closest rating.
    """
    seeks = Challenge.objects.open(now).live().filter(kind=Kind.QUICK)
    waiting = list(seeks.filter(challenger__in=reachable_players()).order_by("created_at"))
    if len(waiting) < 2:
        return
    ids = [challenge.challenger_id for challenge in waiting]
    may_play = who_may_play(ids, now)
    ratings = dict(Rating.objects.filter(player__in=ids).values_list("player", "rating"))

    def gap(one: Challenge, other: Challenge) -> float:
        first, second = (ratings.get(c.challenger_id, Glicko.rating) for c in (one, other))
        return abs(first - second)

    def rank(earlier: Challenge, seeker: Challenge) -> tuple[bool, float, datetime]:
        return earlier.terms.clock != seeker.terms.clock, gap(earlier, seeker), earlier.created_at

    unpaired: defaultdict[Terms, list[Challenge]] = defaultdict(list)
    for seeker in waiting:
        wanted = seeker.terms
        candidates = [
            (earlier, agreed)
            for terms, queue in unpaired.items()
            if (agreed := terms.agreed_with(wanted)) and _takes(seeker, wanted, agreed, now)
            for earlier in queue
            if _takes(earlier, terms, agreed, now)
            and may_play(earlier.challenger_id, seeker.challenger_id)
            and not (agreed.rated and gap(earlier, seeker) > _widest_gap(earlier, now))
        ]
        candidates.sort(key=lambda pair: rank(pair[0], seeker))
        for earlier, agreed in candidates:
            if _pair(earlier, seeker, agreed, now):
                unpaired[earlier.terms].remove(earlier)
                break
        else:
            unpaired[wanted].append(seeker)


def _takes(waiting: Challenge, wanted: Terms, agreed: Terms, now: datetime) -> bool:
    return agreed.clock == wanted.clock or now - waiting.created_at >= HOLDS_OUT_FOR


def _widest_gap(waiting: Challenge, now: datetime) -> float:
    return CLOSE_RATINGS + WIDENING_A_SECOND * (now - waiting.created_at).total_seconds()


def _pair(first: Challenge, second: Challenge, terms: Terms, now: datetime) -> bool:
    """Start two seekers' game. False if either has cancelled or been seated meanwhile."""
    try:
        with transaction.atomic():
            lock_players(first.challenger_id, second.challenger_id)
            claim(first, Closure.ACCEPTED, now)
            claim(second, Closure.ACCEPTED, now)
            game = terms.start_game(first.challenger_id, second.challenger_id, now)
            Challenge.objects.filter(pk__in=[first.pk, second.pk]).update(game=game)
            if not first.is_live:
                alerts.queue_acceptance_alert(first.challenger_id, game, now)
    except RefusalError:
        return False
    return True
