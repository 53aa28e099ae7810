from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from games.ai.book import look_up
from games.base.responses import json_view
from games.engine import format_fen
from games.models.game_choices import VARIANT_NAMES
from games.play import fair_play
from games.play.actions.moves import mark_games_helped
from games.play.actions.start import start_computer_game
from games.play.forms import StartForm
from games.play.views.games import answer_if_started
from games.players.identity import asker_of, count_request, current_player, ensure_player
from games.study import limits
from games.study.analysis.forms import PlayOnForm, ScoresForm, VariationForm, in_progress
from games.study.analysis.links import read_link
from games.study.analysis.search import long_search_slot, think, think_longer

_HELPED_ANOTHER = _(
    "Another unfinished game of yours is at this position, so it is now marked as helped too."
)


@require_safe
def analysis(request: HttpRequest) -> HttpResponse:
    link = read_link(request.GET)
    if link.possible_starts:
        return render(request, "study/which_position.html", {"fens": link.possible_starts})
    context = {
        "problems": link.problems,
        "variant_name": VARIANT_NAMES[link.variant],
        "variants": VARIANT_NAMES,
        "start_form": StartForm.as_last_used(request.session),
        "page_data": {
            "variant": link.variant,
            "start": link.start,
            "moves": link.moves,
            "lines": link.lines,
            "ply": link.ply,
            "draft": link.draft,
            "linkRoom": limits.LINK_CHARACTERS.most,
        },
    }
    return render(request, "study/analysis.html", context, status=400 if link.problems else 200)


@require_POST
@json_view
def check_position(request: HttpRequest) -> object:
    """Refuses a position that was set up against the rules. It gives no help."""
    count_request(request, limits.ANALYSES)
    if read_link(request.POST).possible_starts:
        return {"fen": request.POST["fen"]}  # the analysis page will ask
    return {"fen": format_fen(VariationForm(request.POST).variation().position)}


@require_POST
@json_view
def scores(request: HttpRequest) -> object:
    """The expected score of every legal move, the best first, and the lines of the best few."""
    player, asker, form = current_player(request), asker_of(request), ScoresForm(request.POST)
    count_request(request, limits.ANALYSES)
    position = in_progress(form.variation().position)
    fair_play.require_help_allowed(player, [position])
    is_in_book = look_up(position) is not None  # which is deeper than a longer think
    if form.cleaned_data["longer"] and not is_in_book:
        with long_search_slot(asker):
            count_request(request, limits.LONG_ANALYSES)
            best, others = think_longer(position, asker)
    else:
        best, others = think(position, asker)
    line, *alternatives = ([str(move) for move in option.line] for option in best)
    return {
        "options": [
            {"move": str(option.move), "score": round(100 * option.score, 1), "proof": option.proof}
            for option in best + others
        ],
        "line": line,
        "alternatives": alternatives,
        "book": is_in_book,
        "assisted": mark_games_helped(player, [position], timezone.now()),
    }


@require_POST
def play_on(request: HttpRequest) -> HttpResponse:
    form, now = PlayOnForm(request.POST), timezone.now()
    record, position = form.variation()
    if late := answer_if_started(game_id := form.cleaned_data["game_id"]):
        return late
    fair_play.require_help_allowed(current_player(request), [in_progress(position)])
    game = start_computer_game(
        ensure_player(request),
        now,
        variant=position.variant,
        level=form.cleaned_data["level"],
        side=position.turn.other if form.cleaned_data["computer_first"] else position.turn,
        start=record.start_fen,
        moves=" ".join(map(str, record.moves)),
        game_id=game_id,
    )
    if mark_games_helped(current_player(request), [position], now):
        messages.info(request, _HELPED_ANOTHER)
    return redirect(game)
