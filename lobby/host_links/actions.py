from datetime import datetime

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.models import Player
from games.players.actions.players import lock_actor
from lobby.base.events import refresh_pages
from lobby.challenges.actions.challenges import close_with_outsiders
from lobby.models import HostLink, Membership
from lobby.names.actions import move_member_aliases, name_newcomer
from lobby.names.queries import Roll
from lobby.presence.actions import choose_circle
from lobby.presence.queries.relations import require_no_pupil
from lobby.rooms import limits
from lobby.rooms.actions.archive import archive_membership
from lobby.rooms.actions.rooms import lock_room


def find_link(token: str, viewer: Player | None) -> HostLink:
    """It stops working once its host has signed in, and while they are banned."""
    link = HostLink.objects.select_related("host").filter(pk=token, host__banned=False).first()
    if link and (link.host.is_guest or link.host == viewer):
        return link
    raise RefusalError(
        Refusal.NOT_FOUND,
        _("This link does not work. It may have been replaced, or its host may have signed in."),
    )


@transaction.atomic
def replace_link(host_id: int, now: datetime) -> None:
    host = lock_actor(host_id)
    limits.ROOM_CHANGES.spend(host_id)
    if host.host_links.all().delete()[0]:
        host.host_links.create(created_at=now)


@transaction.atomic
def take_over(player: Player, token: str, now: datetime) -> None:
    """Move all that the link's host hosts to this player, and nothing else of theirs.

    It all moves at once, and no room counts as handed over, so the host's circles stay together.
    """
    old = find_link(token, player).host
    player = lock_actor(player.pk, old.pk)
    require_no_pupil(player)
    if find_link(token, player).host != old:
        raise RefusalError(Refusal.TRY_AGAIN, _("Another browser has just used it. Try again."))
    if old == player:
        return
    # Or a stranger's link, once pressed, would join their circles to a teacher's.
    if player.rooms_hosted.exists() or player.tournaments_hosted.unfinished(now).exists():
        raise RefusalError(
            Refusal.NOT_ALLOWED,
            _("You host another room or tournament here. Leave or end it, then try again."),
        )
    limits.ROOM_CHANGES.spend(player.pk)
    places = old.memberships.filter(room__host=old)
    for code in places.order_by("room").values_list("room", flat=True):
        lock_room(code)
    for place in places.select_related("room").order_by(F("precedence").asc(nulls_first=True)):
        _take_place(player, place, now)
    limits.ROOMS.enforce(player.memberships.count())
    old.rooms_hosted.update(host=player)
    old.tournaments_hosted.update(host=player)
    old.host_links.update(host=player)
    move_member_aliases(old, player)
    if player.rooms_hosted.exists():
        name_newcomer(Roll(player.pk), player, now)
    close_with_outsiders([player.pk, old.pk], now)


def _take_place(player: Player, old: Membership, now: datetime) -> None:
    room = old.room
    refresh_pages([player.pk, *room.member_ids()])
    archive_membership(old, now)
    room.removals.filter(player=player).delete()
    place, _is_new = room.memberships.get_or_create(player=player, defaults={"joined_at": now})
    if room.closed:
        choose_circle(place, now)
