"""Puzzles that are chosen for their theme."""

import pytest
from django.utils import timezone

from games.ai.puzzles import Theme, shipped_puzzles
from games.models import PuzzleAttempt, PuzzleRating
from games.training.puzzles.queries.standing import next_rated
from tests.factories import client_of, guest
from tests.games.training.factories import solve, todays

pytestmark = pytest.mark.django_db


def opened(client, theme):
    return client.get(f"/puzzles/themes/{theme}/", follow=True).context["exercise"]


@pytest.mark.parametrize("theme", Theme)
def test_a_theme_sets_its_own_puzzles_unrated_and_each_once(theme):
    client, seen = client_of(player := guest()), set()
    assert f"/puzzles/themes/{theme}/" in client.get("/puzzles/themes/").text
    for _ in range(3):
        exercise = opened(client, theme)
        assert exercise == opened(client, theme)
        assert theme in exercise.themes
        spoken_for = todays(), next_rated(player, timezone.now())
        assert exercise.history not in seen | {one.history for one in spoken_for}
        seen.add(exercise.history)
        solve(player, exercise)
    assert not PuzzleRating.objects.exists()


def test_one_who_has_had_them_all_still_gets_one():
    player, now = guest(), timezone.now()
    PuzzleAttempt.objects.bulk_create(
        PuzzleAttempt(player=player, puzzle=key, score=0, started_at=now)
        for key in shipped_puzzles()
    )
    assert Theme.BLOCK in opened(client_of(player), Theme.BLOCK).themes


def test_a_theme_that_is_unknown_or_not_the_puzzles_is_not_found(client):
    other = next(one for one in shipped_puzzles().values() if Theme.BLOCK not in one.themes)
    for path in "themes/nothing", f"block-{other.id}", f"-{other.id}", "block-":
        assert client.get(f"/puzzles/{path}/").status_code == 404


def test_analysing_the_daily_or_the_rated_puzzle_costs_nothing():
    client = client_of(player := guest())
    for exercise in todays(), next_rated(player, timezone.now()):
        position = {"variant": exercise.variant, "moves": " ".join(exercise.history)}
        assert "options" in client.post("/analysis/scores/", position).json()
    assert not PuzzleAttempt.objects.exists()
