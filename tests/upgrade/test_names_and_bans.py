"""Rows that the first release allowed, and today's actions would not make."""

import pytest
from django.utils import timezone

from games.base.text import name_key
from games.models import Player
from games.players.actions.erase import erase_player
from games.players.actions.naming import rename
from lobby.models import Challenge
from tests.factories import guest, refused
from tests.lobby.factories import now, state_of
from tests.upgrade.releases import RELEASE_1

NAMES = ["Maple", "M\u0430ple", "Map le", "Banned"]


@pytest.fixture
def upgraded(models_of):
    """The accounts with NAMES, all in one room. The last is banned, and has an invitation out."""
    with models_of(RELEASE_1) as model:
        room = model("lobby.Room").objects.create(code="BCDFGH", created_at=now())
        for number, name in enumerate(NAMES):
            user = model("auth.User").objects.create(username=f"user{number}")
            player = model("games.Player").objects.create(
                user=user, name=name, name_key=name_key(name), banned=name == "Banned"
            )
            room.memberships.create(player=player, joined_at=now())
        model("lobby.Challenge").objects.create(
            kind="invite", challenger=player, stored_terms={}, created_at=now(), ends_at=now(999)
        )
    return list(Player.objects.order_by("pk"))


def test_look_alikes_keep_their_names_and_the_banned_are_withdrawn(upgraded):
    eldest, second, third, _ = upgraded
    assert [player.name for player in upgraded] == NAMES
    members = state_of(eldest).rooms[0].members
    assert [member.name for member in members] == ["Maple", "M\u0430ple (2)", "Map le (3)"]
    assert Challenge.objects.get().outcome == "cancelled"

    rename(second, second.name)
    rename(third, "Birch")
    erase_player(eldest, timezone.now())
    with refused("name-taken"):
        rename(guest(), "Maple")
