"""Connected players and rooms for tests, made through the real actions."""

from datetime import timedelta

from django.utils import timezone

from games.sockets.actions import heartbeats
from games.sockets.actions.connections import open_connections
from games.sockets.heartbeat import this_process
from lobby.friends.actions import befriend
from lobby.models import Challenge
from lobby.page.queries.state import Viewer, read_summaries, with_lines
from lobby.rooms.actions import rooms
from tests.factories import guest

ADDRESS = "127.0.0.1"


def now(seconds_on=0):
    return timezone.now() + timedelta(seconds=seconds_on)


def online(name, process_id=this_process.id):
    """A guest with one open socket."""
    player = guest(name)
    go_online(player, process_id)
    return player


def go_online(player, process_id=this_process.id):
    heartbeats.record_heartbeat(process_id, now())
    open_connections(process_id, [(player, None)], now())


def room_of(founder, *others):
    room = rooms.create_room(founder.pk, now())
    for player in others:
        rooms.join_room(player.pk, room.code, ADDRESS, now())
    return room


def friends(one, other):
    befriend(one.pk, other.pk, now())
    befriend(other.pk, one.pk, now())


def state_of(player):
    """What the player's lobby page would be sent."""
    (state,) = with_lines(read_summaries([Viewer(player.pk, None)], now()).values())
    return state


def outcome_of(challenge):
    return Challenge.objects.get(pk=challenge.pk).outcome
