"""The missed wins of the first release become exercises, and keep their attempts."""

from datetime import timedelta

from django.utils import timezone

from games.models import Player
from tests.factories import client_of
from tests.upgrade.releases import RELEASE_1


def test_each_is_scheduled_by_how_its_attempt_went(models_of):
    now = timezone.now()
    attempts = {
        2: {"line": "b5 e3"},
        4: {"line": "b5", "score": 1, "solved_at": now},
        6: {"line": "c5", "score": 0, "solved_at": now},
        8: {"score": 0, "revealed": True},
    }
    with models_of(RELEASE_1) as model:
        player = model("games.Player").objects.create(name="Quiet Otter")
        game = model("games.Game").objects.create(
            mode="online",
            variant="standard",
            moves="e5 e1 a5 e2 b5 e3 c5 e4 d5",
            x=player,
            created_at=now,
            turn_started_at=now,
        )
        missed = [[0, "x", 3], [1, "o", 3], *([ply, "x", 3] for ply in attempts)]
        model("games.Review").objects.create(game=game, missed_wins=missed, leased_until=now)
        for ply, fields in attempts.items():
            player.puzzle_attempts.create(puzzle=f"{game.pk}-{ply}", started_at=now, **fields)

    player, tomorrow = Player.objects.get(), now + timedelta(days=1)
    rows = player.exercises.order_by("ply").values_list("ply", "interval_days", "due_at")
    assert list(rows) == [
        (0, 0, now),
        (2, 0, now),
        (4, 1, tomorrow),
        (6, 0, tomorrow),
        (8, 0, tomorrow),
    ]
    client = client_of(player)
    for ply, fields in attempts.items():
        progress = client.get(f"/puzzles/{game.pk}-{ply}/progress/").json()
        assert progress["line"] == fields.get("line", "").split()
        assert (progress["isSolved"], progress["isRevealed"]) == (
            "solved_at" in fields,
            "revealed" in fields,
        )
