"""Rows that the second release allowed, and that its recorded data has none of."""

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.models import SoloRating
from games.play.actions.finish import resign
from tests.upgrade.releases import RELEASE_2

#: Whether an unfinished game against Match me still counts, by the state that it was in.
COUNTS = {"": True, "open": True, "staked": True, "left": False, "copy": False}


def test_a_game_against_match_me_that_has_cost_a_loss_does_not_count_again(transactional_db):
    now, games = timezone.now(), {}
    try:
        MigrationExecutor(connection).migrate(RELEASE_2.migrations)
        loader = MigrationExecutor(connection).loader
        model = loader.project_state(list(loader.applied_migrations)).apps.get_model
        for state in COUNTS:
            player = model("games.Player").objects.create(name="Quiet Otter")
            model("games.SoloRating").objects.create(player=player, rating=640, games=3, peak=700)
            games[state] = model("games.Game").objects.create(
                mode="computer",
                variant="standard",
                level=2,
                matched=True,
                opponent_rating=690,
                solo_state=state,
                computer_side="o",
                x=player,
                created_at=now,
                turn_started_at=now,
            )
    finally:
        call_command("migrate", verbosity=0)
    assert set(SoloRating.objects.values_list("rating", "games")) == {(640, 3)}
    for state, game in games.items():
        resign(game.pk, now, game.x_id)
        assert (SoloRating.objects.get(player=game.x_id).rating < 640) is COUNTS[state], state
