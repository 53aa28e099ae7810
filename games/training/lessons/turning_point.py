"""Where a finished game turned, with the lesson that fits. Its ending card shows both."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from games.ai.review import Fact, MoveReview
from games.base.responses import json_view
from games.engine import Position
from games.play.actions.moves import mark_games_helped
from games.play.fair_play import positions_of
from games.play.queries import load_game
from games.players.identity import current_player
from games.study.reviews.key_moments import key_moments_for
from games.study.reviews.views import ask_for_review
from games.training.lessons.course import LESSONS

_LESSON_ON = {
    Fact.MISSES_WIN_NOW: "winning",
    Fact.MISSES_BOARD: "taking",
    Fact.MISSES_BLOCK: "taking",
    Fact.GIVES_FREE_CHOICE: "no-gifts",
    Fact.LEADS_TO_FREE_CHOICE: "no-gifts",
    Fact.LEADS_TO_WEAK_CENTRE: "sacrifice",
}


@require_POST
@json_view
def turning_point(request: HttpRequest, game_id: str) -> object:
    game, player = load_game(game_id), current_player(request)
    moves = ask_for_review(request, game)
    if len(moves) < game.ply:
        return {"done": len(moves)}
    moments = key_moments_for(player, game, moves)
    if (ply := moments.turning_point) is None:
        return {"done": len(moves), "turning_point": None}
    position = positions_of(game)[ply]
    mark_games_helped(player, [position], timezone.now())
    slug = _lesson_for(position, moves[ply])
    found = {
        "ply": ply,
        "move": moves[ply].played.move,
        "better": moves[ply].best.move,
        "text": moments.where_it_turned(ply),
        "lesson": slug
        and {"title": LESSONS[slug].title, "url": f"{reverse('learn')}?lesson={slug}"},
    }
    return {"done": len(moves), "turning_point": found}


def _lesson_for(position: Position, fault: MoveReview) -> str | None:
    assert fault.played.explanation
    cause = fault.played.explanation.facts[0]
    if cause in _LESSON_ON:
        return _LESSON_ON[cause]
    if position.play(fault.played.move).forced_board is not None:
        return "sending"
    return "no-gifts" if position.play(fault.best.move).forced_board is not None else None
