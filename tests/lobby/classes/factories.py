"""Classes for tests, made through the real actions."""

from games.models import Player
from lobby.classes.actions import classes, pupils
from lobby.models import Room, Tournament
from lobby.rooms.actions import hosts, rooms
from lobby.tournaments.actions import entering
from tests.accounts.factories import account
from tests.lobby.factories import ADDRESS, go_online, now
from tests.lobby.tournaments.factories import settings_of


def class_of(*names, teacher=None, name="5B"):
    """Its pupils are in `pupils`, and its page's address in `url`."""
    teacher = teacher or account(f"Teacher {Player.objects.count()}")
    code = classes.create_class(teacher.pk, name, now()).code
    added = pupils.add_pupils(teacher.pk, code, names, now())
    room = Room.objects.get(pk=code)
    room.pupils, room.url = added.pupils, f"/classes/{code}/"
    return room


def card_of(pupil):
    return pupil.memberships.get().card


def admit(room, player):
    """As a member with no card."""
    hosts.set_room(room.host_id, room.code, now(), locked=False)
    rooms.join_room(player.pk, room.code, ADDRESS, now())
    hosts.set_room(room.host_id, room.code, now(), locked=True)
    return player


def class_tournament(room, *players):
    started = classes.start_tournament(room.host_id, room.code, settings_of(name=room.name), now())
    for player in players:
        go_online(player)
        entering.join(player.pk, started.pk, now())
    return Tournament.objects.get(pk=started.pk)
