"""Where a finished game turned, with the lesson that fits. Its ending card shows both."""

from django.http import HttpRequest
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.ai.review import Fact, MoveReview
from games.base.refusals import Refusal, RefusalError
from games.base.responses import json_view
from games.engine import Position
from games.play.queries import load_game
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
    try:
        progress, moments = ask_for_review(request, load_game(game_id))
    except RefusalError as refusal:
        # The page asks by itself, so a player who is already in their next game is told nothing.
        if refusal.kind not in (Refusal.PLAYING, Refusal.LIVE_POSITION):
            raise
        return {"turning_point": None}
    if not moments:
        return progress
    if (ply := moments.turning_point) is None:
        return {"turning_point": None}
    slug = _lesson_for(moments.positions[ply], moments.moves[ply])
    found = {
        "ply": ply,
        "text": moments.where_it_turned(ply),
        "lesson": slug
        and {"title": LESSONS[slug].title, "url": f"{reverse('learn')}?lesson={slug}"},
    }
    return {"turning_point": found}


def _lesson_for(position: Position, fault: MoveReview) -> str | None:
    assert fault.played.explanation
    cause = fault.played.explanation.facts[0]
    if cause in _LESSON_ON:
        return _LESSON_ON[cause]
    if position.play(fault.played.move).forced_board is not None:
        return "sending"
    return "no-gifts" if position.play(fault.best.move).forced_board is not None else None
