"""The computer's help on other pages never gives a puzzle away for nothing."""

import pytest
from django.utils import timezone

from games.engine import Move, format_fen
from games.engine.grid import SYMMETRIES
from games.models import Game, Player, PuzzleAttempt
from games.training.puzzles.days import days_in_play
from games.training.puzzles.queries.exercises import daily
from games.training.puzzles.queries.standing import next_rated, standing_of
from tests.factories import client_of, guest, same_device_game
from tests.games.training.factories import solution_of, solve, todays, wrong_move

pytestmark = pytest.mark.django_db


def scores(client, exercise, moves=None, **fields):
    moves = " ".join(exercise.history if moves is None else moves)
    fields = {"variant": exercise.variant, "moves": moves, **fields}
    return client.post("/analysis/scores/", fields).json()


def streak_after_solving(player):
    solve(player, todays())
    return standing_of(player, timezone.now()).streak


def test_the_daily_is_recognised_in_any_disguise_and_asking_costs_nothing(client):
    exercise, image = todays(), SYMMETRIES[3]
    history = exercise.history
    turned = [str(Move(image[m.board], image[m.cell])) for m in map(Move.parse, history)]
    followed = [*history, *solution_of(exercise)[:2]]
    for moves in history, history[:-1], history[:-4], turned, followed:
        assert list(scores(client, exercise, moves)) == ["question"]
    assert list(scores(client, exercise, [], fen=format_fen(exercise.position))) == ["question"]
    assert "options" in scores(client, exercise, history[:12])
    assert not Player.objects.exists()


def test_so_is_the_daily_of_another_time_zone(client):
    days = days_in_play(timezone.now())
    assert len(days) >= 2
    assert all("question" in scores(client, daily(day)) for day in days)


def test_a_visitor_who_agrees_gets_the_scores_and_no_streak(client):
    token = scores(client, todays())["question"]["token"]
    assert "options" in scores(client, todays(), agreed=token)
    assert "options" in scores(client, todays())
    assert streak_after_solving(Player.objects.get()) == 0


def test_one_who_declines_keeps_the_streak_and_then_analyses_freely():
    client = client_of(player := guest())
    client.post(f"{todays().get_absolute_url()}move/", {"move": wrong_move(todays())})
    assert "streak" in scores(client, todays())["question"]["warnings"][0]
    assert streak_after_solving(player) == 1
    assert "options" in scores(client, todays())


def test_playing_on_and_reviewing_ask_too():
    client, exercise = client_of(player := guest()), todays()
    fields = {"level": 5, "variant": exercise.variant, "moves": " ".join(exercise.history)}
    assert "gives away a daily puzzle" in client.post("/analysis/play/", fields).text
    assert not Game.objects.exists()
    played = " ".join([*exercise.history, *solution_of(exercise)])
    game = same_device_game(player, variant=exercise.variant, played=played)
    assert list(client.post(f"/play/{game.id}/review/progress/").json()) == ["question"]


def test_help_with_the_rated_puzzle_in_hand_fails_it():
    client = client_of(player := guest())
    exercise = next_rated(player, timezone.now())
    token = scores(client, exercise)["question"]["token"]
    assert not PuzzleAttempt.objects.exists()
    assert "options" in scores(client, exercise, agreed=token)
    assert PuzzleAttempt.objects.get(puzzle=exercise.key).rating_change < 0
