from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.ai.book import look_up
from games.base.responses import json_view
from games.engine.symmetry import canonical_line
from games.models.game_choices import VARIANT_NAMES
from games.play import fair_play
from games.play.actions.moves import mark_games_helped
from games.play.forms import StartForm
from games.players.identity import asker_of, count_request, current_player
from games.study import limits
from games.study.analysis.forms import VariationForm, in_progress
from games.study.analysis.links import read_link
from games.study.analysis.search import think
from games.study.openings.names import name_of_last, name_of_line
from games.study.openings.queries import own_results
from games.study.openings.site_results import site_results


@require_safe
def explorer(request: HttpRequest) -> HttpResponse:
    link = read_link(_line_in(request.GET))
    context = {
        "problems": link.problems,
        "variants": VARIANT_NAMES,
        "start_form": StartForm.as_last_used(request.session),
        "page_data": {"variant": link.variant, "moves": link.moves},
    }
    return render(request, "study/openings.html", context, status=400 if link.problems else 200)


@require_safe
@never_cache
@json_view
def moves(request: HttpRequest) -> object:
    """Every legal move, the best first, with its score and its results."""
    player = current_player(request)
    count_request(request, limits.ANALYSES)
    record, position = VariationForm(_line_in(request.GET)).variation()
    fair_play.require_help_allowed(player, [in_progress(position)])
    best, others = think(position, asker_of(request))
    line = "".join(map(str, record.moves))
    own = own_results(player, position.variant, canonical_line(line)) if player else {}
    listed, first_with_key = [], dict[str, str]()
    for option in best + others:
        key = canonical_line(f"{line}{option.move}")
        site = site_results(position.variant, key)
        listed.append(
            {
                "move": str(option.move),
                "score": round(100 * option.score, 1),
                "proof": option.proof,
                "name": name_of_last([*record.moves, option.move]),
                "like": first_with_key.setdefault(key, str(option.move)),
                "yours": own.get(key, {}),
                "site": site and {"games": site.games, "score": site.score_of(position.turn)},
            }
        )
    return {
        "name": name_of_line(record.moves),
        "book": look_up(position) is not None,
        "moves": listed,
        "assisted": mark_games_helped(player, [position], timezone.now()),
    }


def _line_in(query: QueryDict) -> QueryDict:
    """An opening starts on the empty board, so the rest of an analysis link means nothing here."""
    line = query.copy()
    for name in "fen", "lines":
        line.pop(name, None)
    return line
