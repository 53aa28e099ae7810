from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.models import Player
from games.players.actions.players import lock_actor, lock_players, note_seeking
from lobby.base.events import refresh_pages
from lobby.challenges.actions.challenges import close_with_outsiders
from lobby.codes import find_by_code, new_code, read_code
from lobby.models import HostLink, Membership, Room, Tournament
from lobby.names.actions import carry_names, name_newcomer
from lobby.names.queries import Roll
from lobby.presence.actions import choose_circle
from lobby.presence.queries.relations import require_no_pupil
from lobby.rooms import limits
from lobby.rooms.actions.archive import archive_lines, archive_membership
from lobby.rooms.actions.names import number_namesakes
from lobby.rooms.actions.parting import part_from_pupils

CLASS_IS_ARCHIVED = _("That class has been archived.")
TEACHER_STAYS = _("A class keeps its teacher, and stays hidden. You can archive or delete it.")


@transaction.atomic
def create_room(player_id: int, now: datetime) -> Room:
    _require_place_for(lock_actor(player_id))
    return open_room(player_id, now)


def open_room(host_id: int, now: datetime, **settings: object) -> Room:
    limits.NEW_ROOMS.spend(host_id)
    is_new = False
    while not is_new:
        room, is_new = Room.objects.get_or_create(
            code=new_code(), defaults={"created_at": now, "host_id": host_id, **settings}
        )
    _add_member(room, host_id, now)
    HostLink.objects.provide(host_id, now)
    return room


@transaction.atomic
def join_room(player_id: int, typed: str, address: str, now: datetime) -> Room:
    """Join a room. For one who is in it already, this makes a hidden one their circle."""
    player = lock_actor(player_id)
    room = find_by_code(typed, lock_room, player_id, address)
    if not room:
        why = _("No room has that code. Check it, or create a room.")
        unfinished = Tournament.objects.open_to(player).unfinished(now)
        if unfinished.filter(code=read_code(typed) or "").exists():
            why = _("That is a tournament’s code. Enter it on the Tournaments page.")
        raise RefusalError(Refusal.NOT_FOUND, why)
    if room.archived:
        raise RefusalError(Refusal.CLOSED, CLASS_IS_ARCHIVED)
    members = room.member_ids()
    if player_id not in members:
        _require_place_for(player)
        if room.removals.filter(player=player_id).exists():
            raise RefusalError(Refusal.NOT_ALLOWED, _("The host has removed you from that room."))
        if room.locked:
            raise RefusalError(
                Refusal.NOT_ALLOWED,
                _("That room takes no new members. Ask its host to let you in."),
            )
        limits.ROOM_MEMBERS.enforce(len(members) + 1)
        _add_member(room, player_id, now)
    if room.is_class:
        room.memberships.filter(player=player_id).update(stepped_out=False)
        note_seeking([player_id], now)  # so that each of their pages listens for its call
    if room.closed:
        choose_circle(room.memberships.get(player=player_id), now)
        close_with_outsiders([player_id], now)
        refresh_pages(room.member_ids())
    return room


@transaction.atomic
def step_out(player_id: int, code: str, now: datetime) -> None:
    """Stay in a class, but meet the rest of the site until joining it again."""
    require_no_pupil(lock_actor(player_id))
    room = lock_room(code)
    own = Membership.objects.in_classes().filter(room=code, player=player_id)
    if not (room and own.update(stepped_out=True)):
        raise RefusalError(Refusal.NOT_FOUND, _("You are not in that room."))
    close_with_outsiders([player_id], now)
    refresh_pages(room.member_ids())


@transaction.atomic
def leave_room(player_id: int, code: str) -> None:
    players = lock_players(player_id)
    room = lock_room(code)
    members = room.member_ids() if room else []
    if not room or player_id not in members:
        raise RefusalError(Refusal.NOT_FOUND, _("You are not in that room."))
    require_no_pupil(players[player_id])
    if room.is_class and room.host_id == player_id:
        raise RefusalError(Refusal.NOT_ALLOWED, TEACHER_STAYS)
    refresh_pages(members)
    now = timezone.now()
    if room.is_class:
        part_from_pupils(room, player_id, now)
    archive_membership(room.memberships.get(player=player_id), now)
    if members == [player_id]:
        archive_lines(room.lines.all(), now)
        room.delete()
    elif room.host_id == player_id:
        change_host(room, room.memberships.earliest("pk").player_id)


def change_host(room: Room, player_id: int) -> None:
    now = timezone.now()
    carry_names(room, player_id, now)
    HostLink.objects.provide(player_id, now)
    room.host_id, room.handed_over = player_id, True
    room.save(update_fields=["host", "handed_over"])


def leave_all_rooms(player_id: int) -> None:
    """But for a class's teacher and pupils, whose places outlast a ban."""
    joined = Membership.objects.filter(player=player_id, card=None)
    rooms = joined.exclude(room__in=Room.objects.classes().filter(host=player_id)).order_by("room")
    for code in rooms.values_list("room", flat=True):
        leave_room(player_id, code)


def lock_room(code: str) -> Room | None:
    """Make joins, departures and messages in one room take turns."""
    return Room.objects.select_for_update().filter(code=code).first()


def _require_place_for(player: Player) -> None:
    require_no_pupil(player)
    taught = player.rooms_hosted.classes()  # they have a limit of their own
    limits.ROOMS.enforce(player.memberships.exclude(room__in=taught).count() + 1)


def _add_member(room: Room, player_id: int, now: datetime) -> None:
    room.memberships.create(player_id=player_id, joined_at=now)
    number_namesakes(player_id)
    name_newcomer(Roll(room.host_id), Player.objects.get(pk=player_id), now)
    refresh_pages(room.member_ids())


def move_memberships(guest: Player, account: Player, now: datetime) -> None:
    barred = guest.memberships.filter(room__removals__player=account)
    for code in barred.values_list("room", flat=True):
        leave_room(guest.pk, code)
    for doubled in guest.memberships.filter(room__in=account.memberships.values("room")):
        if doubled.precedence is not None:
            lower = Q(precedence=None) | Q(precedence__lt=doubled.precedence)
            kept = account.memberships.filter(lower, room=doubled.room_id)
            kept.update(precedence=doubled.precedence)
        archive_membership(doubled, now)
    guest.memberships.update(player=account)
    guest.rooms_hosted.update(host=account)
    guest.removals.filter(room__in=account.removals.values("room")).delete()
    guest.removals.filter(room__in=account.memberships.values("room")).delete()
    guest.removals.update(player=account)
    guest.past_memberships.update(player=account)
    number_namesakes(account.pk)
