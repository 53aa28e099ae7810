from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_POST, require_safe

from games.ai.phases import Phase
from games.base.refusals import RefusalError
from games.base.responses import json_view
from games.models import Player
from games.play import fair_play
from games.players.identity import count_request, current_player
from games.results.chart import LineChart
from games.study import limits
from games.study.insights.queries import FEWEST_PLIES, LATEST_GAMES, Played, latest_played
from games.study.insights.report import FEWEST_GAMES, Report, report_on
from games.study.reviews.actions import request_in_background

PHASE_NAMES = {
    Phase.OPENING: pgettext_lazy("phase of a game", "Opening"),
    Phase.MIDDLE: pgettext_lazy("phase of a game", "Middle game"),
    Phase.END: pgettext_lazy("phase of a game", "Endgame"),
}


@require_safe
def insights(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    return render(request, "study/insights.html", _context(player, latest_played(player)))


@require_POST
@json_view
def progress(request: HttpRequest) -> object:
    """Queues the reviews that are missing. The report comes too, unless the page has this one."""
    player = current_player(request)
    games = latest_played(player)
    if missing := [played.game for played in games if not (played.digest or played.is_queued)]:
        count_request(request, limits.REVIEWS)
        request_in_background(missing, timezone.now())
    reviewed = sum(bool(played.digest) for played in games)
    answer: dict[str, object] = {"games": len(games), "reviewed": reviewed}
    if request.POST.get("reviewed") != str(reviewed):
        answer["report"] = render_to_string("study/_insights.html", _context(player, games))
    return answer


def _context(player: Player | None, games: list[Played]) -> dict[str, object]:
    report = report_on(games)
    return {
        "report": report,
        "games": len(games),
        "chart": report.overall and LineChart(report.accuracies, ceiling=100),
        "phases": [(PHASE_NAMES[phase], average) for phase, average in report.by_phase.items()],
        "shows_examples": _may_see_examples(player, report),
        "games_needed": max(0, FEWEST_GAMES - len(games)),
        "latest_games": LATEST_GAMES,
        "fewest_moves": FEWEST_PLIES,
    }


def _may_see_examples(player: Player | None, report: Report) -> bool:
    """To say that a move was a fault is help with its position."""
    positions = [
        example.played.game.start_position.play(*example.moves[:-1])
        for habit in report.habits
        for example in habit.examples
    ]
    try:
        fair_play.require_help_allowed(player, positions)
    except RefusalError:
        return False
    return True
