"""Moving a guest's rooms to the account that they signed in to."""

from datetime import datetime

from games.models import Player
from lobby.rooms.actions.archive import archive_membership
from lobby.rooms.actions.names import number_namesakes
from lobby.rooms.actions.rooms import leave_room


def move_memberships(guest: Player, account: Player, now: datetime) -> None:
    barred = guest.memberships.filter(room__removals__player=account)
    for code in barred.values_list("room", flat=True):
        leave_room(guest.pk, code)
    for doubled in guest.memberships.filter(room__in=account.memberships.values("room")):
        archive_membership(doubled, now)
    guest.memberships.update(player=account)
    guest.rooms_hosted.update(host=account)
    guest.removals.filter(room__in=account.removals.values("room")).delete()
    guest.removals.filter(room__in=account.memberships.values("room")).delete()
    guest.removals.update(player=account)
    guest.past_memberships.update(player=account)
    number_namesakes(account.pk)
