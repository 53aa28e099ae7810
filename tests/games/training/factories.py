"""Puzzles, and solving them through the real actions."""

from asgiref.sync import async_to_sync
from django.utils import timezone

from games.ai.puzzles import Goal, shipped_puzzles, solution
from games.engine import Move
from games.engine.records import Record
from games.study.records.actions import import_games
from games.study.reviews import actions as reviews
from games.training.puzzles import actions
from games.training.puzzles.queries.exercises import daily_in, own, rated
from games.training.puzzles.schedule import Schedule
from tests.factories import same_device_game
from tests.games.study.jobs import work_through_reviews


def rated_exercises(length):
    return (one for one in map(rated, shipped_puzzles().values()) if one.length == length)


def saves():
    return (rated(puzzle) for puzzle in shipped_puzzles().values() if puzzle.goal is Goal.SAVE)


def new_sites_daily(day):
    """It needs no database."""
    return daily_in(Schedule(), day)


def todays():
    return new_sites_daily(timezone.localdate())


def solution_of(exercise):
    return [str(move) for move in solution(exercise.position, Goal(exercise.task))]


def wrong_move(exercise):
    right = solution_of(exercise)[0]
    return next(str(move) for move in exercise.position.legal_moves if str(move) != right)


def solve(player, exercise, now=None):
    actions.note_right_move(player, exercise, solution_of(exercise), now or timezone.now())


def review(game):
    """It needs a database with transactions."""
    reviews.request_review(game, game.x_id, timezone.now())
    async_to_sync(work_through_reviews)()
    return game


def imported(player, position, moves):
    record = Record(position, tuple(map(Move.parse, moves.split())), tags={"CaveSide": "both"})
    return import_games(player, timezone.now(), [record])[0]


def own_exercises(player):
    return [own(stored) for stored in player.exercises.order_by("game__created_at", "ply")]


def blunder(player, now):
    """As a review would leave it: after e5, e1 was played. e2 and e3 are good."""
    faults = {"e1": ["blunder", "a5"], "e4": ["mistake", None], "e6": ["inaccuracy", "f5"]}
    faults |= {move: ["unclear", None] for move in ("e7", "e8", "e9")}
    game = same_device_game(player, played="e5 e1")
    fields = {"ply": 1, "faults": faults, "best_line": "e2 b5", "due_at": now}
    return own(game.exercises.create(player=player, **fields))
