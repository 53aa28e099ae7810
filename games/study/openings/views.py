from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models.game_choices import VARIANT_NAMES
from games.play.forms import StartForm
from games.study.analysis.links import read_link


@require_safe
def explorer(request: HttpRequest) -> HttpResponse:
    # An opening starts on the empty board, so the rest of an analysis link means nothing here.
    line = request.GET.copy()
    for name in "fen", "lines":
        line.pop(name, None)
    link = read_link(line)
    context = {
        "problems": link.problems,
        "variants": VARIANT_NAMES,
        "start_form": StartForm.as_last_used(request.session),
        "page_data": {"variant": link.variant, "moves": link.moves},
    }
    return render(request, "study/openings.html", context, status=400 if link.problems else 200)
