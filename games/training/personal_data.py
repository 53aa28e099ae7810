"""This feature's part of a player's download."""

from games.models import Player, PuzzleRating

_ATTEMPT_FIELDS = (
    *("puzzle", "puzzle_rating", "line", "hinted", "revealed"),
    *("score", "rating_change", "streak_day", "utc_offset", "started_at", "solved_at"),
    *("solved_day", "misses", "hints"),
)
_EXERCISE_FIELDS = (
    *("game", "ply", "interval_days", "due_at"),
    *("line", "hinted", "revealed", "score", "solved_at"),
)


def personal_data(player: Player) -> dict[str, object]:
    puzzle_rating = PuzzleRating.objects.filter(player=player)
    return {
        "lessons": list(player.passed_lessons.order_by("pk").values("lesson", "passed_at")),
        "puzzle_rating": puzzle_rating.values("rating", "deviation", "volatility").first(),
        "puzzles": list(player.puzzle_attempts.order_by("pk").values(*_ATTEMPT_FIELDS)),
        "exercises": list(player.exercises.order_by("pk").values(*_EXERCISE_FIELDS)),
    }
