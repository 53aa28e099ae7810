"""Rows that the first release allowed, and that its recorded data has none of."""

from datetime import timedelta

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.base.text import name_key
from games.models import Player
from games.players.actions.erase import erase_player
from games.players.actions.naming import rename
from lobby.models import Challenge, Room
from tests.factories import client_of, guest, refused
from tests.lobby.factories import now, state_of
from tests.upgrade.releases import RELEASE_1

NAMES = ["Maple", "M\u0430ple", "Map le", "Banned"]
THEN = timezone.now()
#: The attempts at missed wins, by their ply.
ATTEMPTS = {
    2: {"line": "b5 e3"},
    4: {"line": "b5", "score": 1, "solved_at": THEN},
    6: {"line": "c5", "score": 0, "solved_at": THEN},
    8: {"score": 0, "revealed": True},
}


def test_old_rows_are_brought_forward(transactional_db):
    """They share one test, since taking the database back and forward is slow."""
    try:
        MigrationExecutor(connection).migrate(RELEASE_1.migrations)
        loader = MigrationExecutor(connection).loader
        model = loader.project_state(list(loader.applied_migrations)).apps.get_model
        store_missed_wins(model)
        store_look_alikes_and_a_ban(model)
        store_what_later_releases_fill_in(model)
    finally:
        call_command("migrate", verbosity=0)
    otter, *accounts = Player.objects.order_by("pk")
    check_that_rooms_lines_and_games_are_filled_in(accounts[0])
    check_that_each_missed_win_is_scheduled_by_how_its_attempt_went(otter)
    check_that_look_alikes_keep_their_names_and_the_banned_are_withdrawn(accounts)


def store_missed_wins(model):
    player = model("games.Player").objects.create(name="Quiet Otter")
    game = model("games.Game").objects.create(
        mode="online",
        variant="standard",
        moves="e5 e1 a5 e2 b5 e3 c5 e4 d5",
        x=player,
        created_at=THEN,
        turn_started_at=THEN,
    )
    missed = [[0, "x", 3], [1, "o", 3], *([ply, "x", 3] for ply in ATTEMPTS)]
    model("games.Review").objects.create(game=game, missed_wins=missed, leased_until=THEN)
    for ply, fields in ATTEMPTS.items():
        player.puzzle_attempts.create(puzzle=f"{game.pk}-{ply}", started_at=THEN, **fields)


def check_that_each_missed_win_is_scheduled_by_how_its_attempt_went(player):
    tomorrow = THEN + timedelta(days=1)
    rows = player.exercises.order_by("ply").values_list("ply", "interval_days", "due_at")
    assert list(rows) == [
        (0, 0, THEN),
        (2, 0, THEN),
        (4, 1, tomorrow),
        (6, 0, tomorrow),
        (8, 0, tomorrow),
    ]
    client, game_id = client_of(player), player.exercises.first().game_id
    for ply, fields in ATTEMPTS.items():
        progress = client.get(f"/puzzles/{game_id}-{ply}/progress/").json()
        assert progress["line"] == fields.get("line", "").split()
        assert (progress["isSolved"], progress["isRevealed"]) == (
            "solved_at" in fields,
            "revealed" in fields,
        )


def store_look_alikes_and_a_ban(model):
    """The accounts with NAMES, all in one room. The last is banned, and has an invitation out."""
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


def store_what_later_releases_fill_in(model):
    room, player = (
        model("lobby.Room").objects.get(),
        model("games.Player").objects.get(name="Maple"),
    )
    room.lines.create(author=player, text="Hello", sent_at=THEN)
    model("lobby.Room").objects.create(code="EMPTY2", created_at=THEN)
    model("games.Game").objects.create(
        mode="computer",
        variant="most-boards",
        level=2,
        computer_side="o",
        x=player,
        created_at=THEN,
        turn_started_at=THEN,
    )


def check_that_rooms_lines_and_games_are_filled_in(eldest):
    assert list(Room.objects.values_list("code", "host")) == [("BCDFGH", eldest.pk)]
    assert eldest.lines.get().sent_as == "Maple"
    assert eldest.games_as_x.get().opponent_rating == 830


def check_that_look_alikes_keep_their_names_and_the_banned_are_withdrawn(accounts):
    eldest, second, third, _ = accounts
    assert [player.name for player in accounts] == NAMES
    members = state_of(eldest).rooms[0].members
    assert [member.name for member in members] == ["Maple", "M\u0430ple (2)", "Map le (3)"]
    assert Challenge.objects.get().outcome == "cancelled"

    rename(second, second.name)
    rename(third, "Birch")
    erase_player(eldest, timezone.now())
    with refused("name-taken"):
        rename(guest(), "Maple")
