"""Writing alerts. Each function is a step of the transaction that causes the alert."""

from collections.abc import Collection
from datetime import datetime, timedelta

from games.alerts.queries import wanted_kinds
from games.engine import Mark
from games.models import Alert, AlertKind, Ending, Game, Offer, PushSubscription

#: No push is tried, or kept by its service, for longer.
LIFETIME = timedelta(days=7)
#: A page that is waiting for a game opens it within this time, and then nothing is sent.
TIME_TO_ARRIVE = timedelta(seconds=3)


def queue_game_alerts(game: Game, before: Game, now: datetime) -> None:
    for side, kind in _news_of(game, before):
        if player_id := game.player_id(side):
            if kind == AlertKind.ACCEPTED and game.rematch:
                queue_acceptance_alert(player_id, game.rematch, now)
            else:
                _queue(player_id, [kind], game.pk, now, now + LIFETIME, game=game)


def queue_acceptance_alert(player_id: int, game: Game, now: datetime) -> None:
    """The game that the player asked for has begun."""
    kinds = [AlertKind.ACCEPTED]
    if game.days_per_move and game.player_id(game.turn) == player_id:
        kinds.append(AlertKind.TURN)
    _queue(player_id, kinds, game.pk, now + TIME_TO_ARRIVE, now + LIFETIME, game=game)


def queue_challenge_alert(
    player_id: int,
    challenge_id: str,
    now: datetime,
    *,
    challenger_id: int,
    time_control: str,
    ends_at: datetime,
) -> None:
    facts = {"challenger_id": challenger_id, "time_control": time_control}
    _queue(player_id, [AlertKind.CHALLENGE], challenge_id, now, ends_at, **facts)


def delete_challenge_alerts(challenge_ids: Collection[str]) -> None:
    Alert.objects.filter(topic__in=challenge_ids).delete()


def _queue(
    player_id: int,
    kinds: list[AlertKind],
    topic: str,
    due_at: datetime,
    expires_at: datetime,
    **facts: object,
) -> None:
    """Queue an alert as the first of `kinds` that the player wants, replacing its topic's."""
    if not (subscriptions := list(PushSubscription.objects.filter(player=player_id))):
        return
    wanted = wanted_kinds(player_id)
    if not (kind := next((kind for kind in kinds if kind in wanted), None)):
        return
    # A new row, so that a sender who holds the old one cannot take this one for sent.
    Alert.objects.filter(topic=topic, subscription__in=subscriptions).delete()
    Alert.objects.bulk_create(
        Alert(
            subscription=subscription,
            service=subscription.service,
            kind=kind,
            topic=topic,
            due_at=due_at,
            expires_at=expires_at,
            **facts,
        )
        for subscription in subscriptions
    )


def _news_of(game: Game, before: Game) -> list[tuple[Mark, AlertKind]]:
    if game.x_id == game.o_id:  # a merge can put one player in both seats
        return []
    if game.is_over and not before.is_over:
        actor = _who_ended(game, before)
        return [(side, AlertKind.RESULT) for side in Mark if side is not actor]
    if game.rematch_id and not before.rematch_id:
        return [(Mark(before.offer_by), AlertKind.ACCEPTED)]
    if game.offer == Offer.REMATCH and not before.offer:
        return [(Mark(game.offer_by).other, AlertKind.CHALLENGE)]
    if game.turn is not before.turn:
        return [(game.turn, AlertKind.TURN)]
    if game.reminded and not before.reminded:
        return [(game.turn, AlertKind.DEADLINE)]
    return []


def _who_ended(game: Game, before: Game) -> Mark | None:
    if game.moves != before.moves:
        return before.turn
    if game.reason == Ending.RESIGNATION:
        return Mark(game.result).other
    if game.reason == Ending.AGREEMENT:
        return Mark(before.offer_by).other
    return Mark(game.aborted_by) if game.aborted_by else None
