"""Which browsers take a player's notifications, and of what kinds."""

from datetime import datetime

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from games.alerts.addresses import PushAddress, service_of
from games.alerts.limits import PUSH_DEVICES
from games.alerts.queries import is_still_signed_in
from games.base.refusals import Refusal, RefusalError
from games.models import AlertKind, MutedAlert, Player, PushSubscription
from games.players.actions.players import lock_actor


@transaction.atomic
def subscribe(
    player_id: int, session_key: str, address: PushAddress, language: str, now: datetime
) -> None:
    """Store a subscription, in place of the session's earlier one and any at that endpoint."""
    service, player = service_of(address.endpoint), lock_actor(player_id)
    if player.is_pupil:
        raise RefusalError(Refusal.NOT_ALLOWED, _("A pupil’s card gets no notifications."))
    this_browser = Q(endpoint=address.endpoint) | Q(session_key=session_key)
    replaced = PushSubscription.objects.filter(this_browser)
    replaced.exclude(endpoint=address.endpoint, player=player).delete()
    _drop_signed_out(player, but_for=session_key)
    PUSH_DEVICES.enforce(player.push_subscriptions.exclude(this_browser).count() + 1)
    fields = {
        "player": player,
        "session_key": session_key,
        "service": service,
        "p256dh": address.keys.p256dh,
        "auth": address.keys.auth,
        "language": language,
    }
    PushSubscription.objects.update_or_create(
        endpoint=address.endpoint, defaults=fields, create_defaults=fields | {"created_at": now}
    )


def unsubscribe(session_key: str) -> None:
    PushSubscription.objects.filter(session_key=session_key).delete()


def change_language(player: Player, language: str) -> None:
    player.push_subscriptions.update(language=language)


@transaction.atomic
def want_kind(player_id: int, kind: AlertKind, *, wanted: bool) -> None:
    player = lock_actor(player_id)
    if kind == AlertKind.REPORT:
        player.wants_report_alerts = wanted
        player.save(update_fields=["wants_report_alerts"])
    elif wanted:
        player.muted_alerts.filter(kind=kind).delete()
    else:
        player.muted_alerts.get_or_create(kind=kind)


@transaction.atomic
def follow_session(old_key: str, new_key: str | None, player: Player | None) -> None:
    """A session has ended or changed its key, and is now this player's."""
    if player and new_key:
        player.push_subscriptions.filter(session_key=old_key).update(session_key=new_key)
        _drop_signed_out(player, but_for=new_key)  # a new password ends the other sessions
    unsubscribe(old_key)


def drop_sessionless() -> None:
    sessions = Session.objects.filter(session_key=OuterRef("session_key"))
    PushSubscription.objects.exclude(Exists(sessions)).delete()


def move_subscriptions(guest: Player, account: Player) -> None:
    """Give an account its guest's subscriptions. A kind that either had off stays off."""
    guest.push_subscriptions.update(player=account)
    muted = [MutedAlert(player=account, kind=one.kind) for one in guest.muted_alerts.all()]
    MutedAlert.objects.bulk_create(muted, ignore_conflicts=True)
    guest.muted_alerts.all().delete()


def drop_all_of(player: Player) -> None:
    player.push_subscriptions.all().delete()


def _drop_signed_out(player: Player, but_for: str) -> None:
    """Delete subscriptions with no session. The request's own, `but_for`, is stored later."""
    others = PushSubscription.objects.filter(player=player).exclude(session_key=but_for)
    for subscription in others.select_related("player__user"):
        if not is_still_signed_in(subscription):
            subscription.delete()
