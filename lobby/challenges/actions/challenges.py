"""Making, taking and closing challenges of every kind."""

from datetime import datetime, timedelta

import msgspec
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.alerts.actions import queue as alerts
from games.base.refusals import Refusal, RefusalError
from games.models import AlertKind, Block, Game, Player
from games.play import pace
from games.play.actions.start import require_fit_for, require_free
from games.players.actions.players import lock_actor, note_seeking
from games.sockets.socket import NOT_FOR_BOTS
from lobby.base.events import refresh_pages
from lobby.challenges import limits
from lobby.models import Challenge, Closure, Kind
from lobby.models.challenge import ChallengeQuerySet
from lobby.models.terms import Terms
from lobby.presence.queries.circles import circles_of, may_meet
from lobby.presence.queries.relations import (
    are_close,
    are_friends,
    is_hidden_from,
    require_may_meet,
)
from lobby.presence.queries.roster import reachable_players

LIFETIMES = {
    Kind.DIRECT: timedelta(minutes=2),
    Kind.QUICK: timedelta(minutes=10),
    Kind.INVITE: timedelta(days=1),
}
#: That of any kind, for a game with days per move.
DAYS_LIFETIME = timedelta(days=7)
#: So that an old link can say what became of it.
KEPT_FOR = timedelta(days=7)
#: The same for one whose maker has not been back to learn of it.
NEWS_KEPT_FOR = timedelta(days=90)


@transaction.atomic
def challenge_player(player_id: int, opponent_id: int, terms: Terms, now: datetime) -> Challenge:
    player = lock_actor(player_id, opponent_id)
    if opponent_id == player_id:
        raise RefusalError(Refusal.NOT_ALLOWED, _("You cannot challenge yourself."))
    may_be_away = not terms.pace.keeps_players_busy and are_friends(player_id, opponent_id)
    candidates = Player.objects.filter(banned=False) if may_be_away else reachable_players()
    opponent = candidates.filter(pk=opponent_id).first()
    if not opponent or is_hidden_from(player_id, opponent_id, now):
        raise RefusalError(Refusal.UNAVAILABLE, _("That player is no longer online."))
    require_may_meet(player_id, opponent_id, now)
    if not takes_challenges(opponent, player_id):
        raise RefusalError(
            Refusal.UNAVAILABLE, _("%(name)s is not taking challenges."), name=opponent.shown_name
        )
    require_free(player, terms.pace, is_actor=True)
    require_free(opponent, terms.pace)
    return open_challenge(Kind.DIRECT, player_id, opponent_id, terms, now)


@transaction.atomic
def invite(player_id: int, terms: Terms, now: datetime) -> Challenge:
    player = lock_actor(player_id)
    if not terms.pace.keeps_players_busy:  # a live game may well be over before the link is used
        require_free(player, terms.pace, is_actor=True)
    return open_challenge(Kind.INVITE, player_id, None, terms, now)


@transaction.atomic
def accept(player_id: int, challenge_id: str, now: datetime) -> Game:
    offered = Challenge.objects.filter(Q(opponent=player_id) | Q(kind=Kind.INVITE))
    challenge = _find(offered | Challenge.objects.offers(), challenge_id)
    challenger = challenge.challenger
    player = lock_actor(player_id, challenger.pk)
    if player.is_bot and challenge.kind != Kind.DIRECT:  # its maker did not ask for a bot
        raise RefusalError(Refusal.NOT_ALLOWED, NOT_FOR_BOTS)
    claim(challenge, Closure.ACCEPTED, now)
    require_free(player, challenge.terms.pace, is_actor=True)
    must_be_there = challenge.kind == Kind.DIRECT and challenge.is_live
    if must_be_there and not reachable_players().filter(pk=challenger.pk).exists():
        raise RefusalError(
            Refusal.UNAVAILABLE, _("%(name)s is offline just now."), name=challenger.name
        )
    invited = challenge.kind == Kind.INVITE
    game = challenge.terms.start_game(challenger.pk, player_id, now, by_invitation=invited)
    Challenge.objects.filter(pk=challenge.pk).update(game=game)
    if invited or not challenge.is_live:
        alerts.queue_acceptance_alert(challenger.pk, game, now)
    note_seeking([player_id], now)
    return game


@transaction.atomic
def decline(player_id: int, challenge_id: str, now: datetime) -> None:
    claim(_find(Challenge.objects.filter(opponent=player_id), challenge_id), Closure.DECLINED, now)


@transaction.atomic
def cancel(player_id: int, challenge_id: str, now: datetime) -> None:
    own = Challenge.objects.filter(challenger=player_id)
    claim(_find(own, challenge_id), Closure.CANCELLED, now)
    dismiss_news(player_id, challenge_id, now)


def dismiss_news(player_id: int, challenge_id: str, now: datetime) -> None:
    Challenge.objects.news(now).filter(challenger=player_id, pk=challenge_id).update(
        outcome_seen=True
    )


@transaction.atomic
def close_superseded(game: Game, now: datetime) -> None:
    """Close what a live game's players were waiting on. Links they have sent out stay good."""
    if pace.PACES[game.pace].keeps_players_busy and not game.is_ladder:
        waiting = Challenge.objects.open(now).live().of(*game.player_ids)
        close_all(waiting.exclude(kind=Kind.INVITE), Closure.SUPERSEDED, now)
    refresh_pages(game.player_ids)


@transaction.atomic
def allow_challenges(player_id: int, source: Player.ChallengesFrom, now: datetime) -> None:
    player = lock_actor(player_id)
    player.challenges_from = source
    player.save(update_fields=["challenges_from"])
    incoming = Challenge.objects.open(now).filter(opponent=player)
    unwanted = [c.pk for c in incoming if not takes_challenges(player, c.challenger_id)]
    close_all(incoming.filter(pk__in=unwanted), Closure.DECLINED, now)
    refresh_pages([player_id])


def expire(now: datetime) -> None:
    overdue = Challenge.objects.filter(outcome="", ends_at__lte=now)
    # Looking first spares SQLite a write lock every second.
    if overdue.exists():
        with transaction.atomic():
            close_all(overdue, Closure.EXPIRED, now)


def delete_old_challenges(now: datetime) -> None:
    unseen = Challenge.objects.news(now).filter(ends_at__gte=now - NEWS_KEPT_FOR)
    Challenge.objects.filter(ends_at__lt=now - KEPT_FOR).exclude(pk__in=unseen).delete()


# Steps of the actions above, which the other actions share. Each needs a transaction around it.


def takes_challenges(player: Player, challenger_id: int) -> bool:
    if Block.objects.between(player.pk, challenger_id).exists():
        return False
    if player.challenges_from == Player.ChallengesFrom.ROOM_MATES:
        return are_close(player.pk, challenger_id)
    return player.challenges_from == Player.ChallengesFrom.ANYONE


def open_challenge(
    kind: Kind, player_id: int, opponent_id: int | None, terms: Terms, now: datetime
) -> Challenge:
    """Asking again changes nothing. Asking on other terms replaces all but an invitation.

    Each pace is apart from the other in this, and in the limit.
    """
    players = Player.objects.filter(pk__in=[player_id, opponent_id])
    require_fit_for(players, terms.pace, rated=terms.rated)
    own = Challenge.objects.open(now).filter(challenger=player_id, pace=terms.pace.name)
    alike = own.filter(kind=kind, opponent=opponent_id)
    if same := next((challenge for challenge in alike if challenge.terms == terms), None):
        return same
    if kind != Kind.INVITE:
        close_all(alike, Closure.CANCELLED, now, by_maker=True)
    limits.OPEN_CHALLENGES.enforce(own.count() + 1)
    limits.CHALLENGES.spend(player_id)
    challenge = Challenge.objects.create(
        kind=kind,
        challenger_id=player_id,
        opponent_id=opponent_id,
        stored_terms=msgspec.to_builtins(terms),
        pace=terms.pace.name,
        created_at=now,
        ends_at=now + (LIFETIMES[kind] if terms.pace.keeps_players_busy else DAYS_LIFETIME),
    )
    if not challenge.is_live:
        Player.objects.filter(pk__in=challenge.player_ids).update(plays_by_days=True)
        earlier = Challenge.objects.news(now).filter(challenger=player_id)
        earlier.filter(kind=kind, opponent=opponent_id).update(outcome_seen=True)
        if opponent_id:
            alerts.queue_alert(opponent_id, [AlertKind.CHALLENGE], challenge.pk, now)
    note_seeking(challenge.player_ids, now)
    refresh_pages(challenge.player_ids)
    return challenge


def claim(challenge: Challenge, outcome: Closure, now: datetime) -> None:
    """Close a challenge. Of all who try at once one succeeds, and the rest are told why."""
    if not Challenge.objects.open(now).filter(pk=challenge.pk).update(outcome=outcome, ends_at=now):
        challenge.refresh_from_db()
        why = challenge.why_closed(now)
        assert why
        raise RefusalError(Refusal.CLOSED, why)
    if outcome == Closure.DECLINED:
        _tell_maker(challenge, now)
    refresh_pages(challenge.player_ids)


def close_all(
    challenges: ChallengeQuerySet, outcome: Closure, now: datetime, *, by_maker: bool = False
) -> None:
    # A locked row is being closed by someone else. Waiting for it could deadlock.
    closing = list(challenges.select_for_update(skip_locked=True))
    rows = Challenge.objects.filter(pk__in=[c.pk for c in closing])
    rows.update(outcome=outcome, ends_at=now, outcome_seen=by_maker)
    for challenge in [] if by_maker else closing:
        _tell_maker(challenge, now)
    refresh_pages(player_id for challenge in closing for player_id in challenge.player_ids)


def close_with_outsiders(player_ids: list[int], now: datetime) -> None:
    """Cancel the challenges with outsiders of players who may just have joined a circle."""
    direct = Challenge.objects.open(now).of(*player_ids).filter(kind=Kind.DIRECT)
    pairs = list(direct.values_list("pk", "challenger", "opponent"))
    circles = circles_of({player_id for _pk, *pair in pairs for player_id in pair}, now)
    apart = [pk for pk, one, other in pairs if not may_meet(circles[one], circles[other])]
    close_all(Challenge.objects.filter(pk__in=apart), Closure.CANCELLED, now)


def _tell_maker(challenge: Challenge, now: datetime) -> None:
    if not challenge.is_live:
        alerts.queue_alert(challenge.challenger_id, [AlertKind.ACCEPTED], challenge.pk, now)


def _find(challenges: ChallengeQuerySet, challenge_id: str) -> Challenge:
    try:
        return challenges.select_related("challenger").get(pk=challenge_id)
    except Challenge.DoesNotExist:
        raise RefusalError(Refusal.NOT_FOUND, _("You have no such challenge.")) from None


def move_challenges(guest: Player, account: Player, now: datetime) -> None:
    waiting = Challenge.objects.open(now)
    # Nobody can play themselves, or stand in the queue twice.
    close_all(waiting.of(guest.pk).of(account.pk), Closure.CANCELLED, now, by_maker=True)
    seeks = waiting.filter(kind=Kind.QUICK)
    queued_at = seeks.filter(challenger=account).values("pace")
    close_all(
        seeks.filter(challenger=guest, pace__in=queued_at), Closure.CANCELLED, now, by_maker=True
    )
    refresh_pages(
        player_id for challenge in waiting.of(guest.pk) for player_id in challenge.player_ids
    )
    if guest.sought_game_at:
        note_seeking([account.pk], now)
    if Challenge.objects.of(guest.pk).filter(pace=pace.DAYS.name).exists():
        Player.objects.filter(pk=account.pk).update(plays_by_days=True)
    guest.challenges_made.update(challenger=account)
    guest.challenges_received.update(opponent=account)
