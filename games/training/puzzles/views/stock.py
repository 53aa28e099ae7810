from dataclasses import asdict

from django.http import HttpRequest
from django.views.decorators.http import require_safe

from games.base.responses import json_view
from games.models import PuzzleAttempt
from games.players.identity import current_player
from games.training.lessons.queries import passed_lessons
from games.training.puzzles.queries.standing import (
    attempt_at,
    dailies_in_stock,
    standing_of,
    stock_for,
)
from games.training.puzzles.views.local_time import local_now
from games.training.puzzles.views.pages import puzzle_data
from games.training.puzzles.views.progress import attempt_facts, recent_days


@require_safe
@json_view
def stock(request: HttpRequest) -> object:
    """What lessons and puzzles need with no connection. It holds no solutions."""
    player, now = current_player(request), local_now(request)
    exercises, dailies = stock_for(player, now), dailies_in_stock(now)
    attempts = PuzzleAttempt.objects.filter(player=player, puzzle__in=[one.key for one in dailies])
    tried = {attempt.puzzle: {"attempt": attempt_facts(attempt)} for attempt in attempts}
    standing = standing_of(player, now)
    return {
        "passed": passed_lessons(player),
        "standing": asdict(standing),
        "recent": recent_days(player, now, standing.streak),
        "puzzles": [puzzle_data(one) | {"themes": one.themes} for one in exercises],
        "dailies": [
            puzzle_data(one) | {"themes": one.themes} | tried.get(one.key, {}) for one in dailies
        ],
        # Only the one that is due can have been begun.
        "begun": attempt_facts(attempt_at(player, exercises[0])),
    }
