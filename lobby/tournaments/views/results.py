"""A tournament's games, and its standings as a file."""

import csv
import io
import re

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.models.player import ANONYMOUS
from lobby.models import Phase
from lobby.tournaments.queries.games import EntrantNames
from lobby.tournaments.queries.lists import find_tournament
from lobby.tournaments.queries.standings import A_PAGE, Table

_COMMAS, _SEMICOLONS, _TABS = (",", "utf-8"), (";", "utf-8"), ("\t", "utf-16le")
#: In Arabic, and in American Spanish, the separator differs from country to country.
_BY_LANGUAGE = {
    "en": _COMMAS,
    "zh-hans": _COMMAS,
    "de": _SEMICOLONS,
    "es": _SEMICOLONS,
    "pt-br": _SEMICOLONS,
}
_SPANISH_OUTSIDE_SPAIN = re.compile(r"\bes-(?!es)", re.IGNORECASE)


@require_safe
def games(request: HttpRequest, tournament_id: str, entry_id: int | None = None) -> HttpResponse:
    tournament = find_tournament(tournament_id)
    names = EntrantNames(tournament, timezone.now())
    pairings = tournament.pairings.order_by("-pk")
    if entry_id is not None:
        if entry_id not in names:
            raise Http404
        pairings = pairings.filter(Q(x=entry_id) | Q(o=entry_id))
    page = Paginator(pairings, A_PAGE).get_page(request.GET.get("page"))
    context = {
        "tournament": tournament,
        "name": names.get(entry_id or 0),
        "page": page,
        "is_over": tournament.phase_at(timezone.now()) is Phase.OVER,
        "rows": [(one, names[one.x_id], names[one.o_id]) for one in page],
    }
    return render(request, "tournaments/games.html", context)


@require_safe
def spreadsheet(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """Commas and UTF-8, unless it is asked `?for=excel`, as the page's link does."""
    tournament, text = find_tournament(tournament_id), io.StringIO()
    delimiter, encoding = _excel_format(request) if request.GET.get("for") == "excel" else _COMMAS
    text.write("\ufeff")  # or Excel reads it in the machine's own encoding
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    place = pgettext("in the standings", "Place")
    won, drawn = pgettext("number of games", "Won"), pgettext("number of games", "Drawn")
    lost = pgettext("number of games", "Lost")
    writer.writerow([place, _("Player"), _("Points"), won, drawn, lost])
    for row in Table(tournament, timezone.now()).rows:
        name = _as_text(row.name or str(ANONYMOUS))
        writer.writerow([row.rank, name, row.points, row.wins, row.draws, row.losses])
    return HttpResponse(
        text.getvalue().encode(encoding),
        content_type=f"text/csv; charset={encoding}",
        headers={"Content-Disposition": f'attachment; filename="tournament-{tournament.code}.csv"'},
    )


def _excel_format(request: HttpRequest) -> tuple[str, str]:
    """Excel splits UTF-8 at its region's list separator, and UTF-16 at tabs in every region."""
    language = get_language() or ""
    if language == "es" and _SPANISH_OUTSIDE_SPAIN.search(
        request.headers.get("Accept-Language", "")
    ):
        return _TABS
    return _BY_LANGUAGE.get(language, _TABS)


def _as_text(name: str) -> str:
    """A spreadsheet would read "=1+1" as a formula and "007" as a number, even in quotes."""
    return name if name[0].isalpha() else f"'{name}"
