from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.training.lessons.views import lesson_data
from games.training.strategy.chapters import CHAPTERS


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    return render(request, "training/strategy.html", {"chapters": CHAPTERS.values()})


@require_safe
def chapter(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in CHAPTERS:
        raise Http404
    in_order, number = list(CHAPTERS.values()), list(CHAPTERS).index(slug) + 1
    description = _("%(summary)s Ultimate Tic-Tac-Toe strategy, with positions to play.")
    context = {
        "chapter": CHAPTERS[slug],
        "description": description % {"summary": CHAPTERS[slug].summary},
        "number": number,
        "total": len(in_order),
        "following": in_order[number] if number < len(in_order) else None,
        "page_data": _positions(slug),
    }
    return render(request, "training/strategy_chapter.html", context)


@cache
def _positions(slug: str) -> list[object]:
    return [lesson_data(point) for point in CHAPTERS[slug].points]
