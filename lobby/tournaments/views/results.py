"""A tournament's games, and its standings as a file."""

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.models.player import ANONYMOUS
from games.players.identity import current_player
from lobby.base.spreadsheets import standings_file
from lobby.models import Phase
from lobby.tournaments.queries.games import EntrantNames
from lobby.tournaments.queries.lists import find_tournament
from lobby.tournaments.queries.standings import A_PAGE, Table


@require_safe
def games(request: HttpRequest, tournament_id: str, entry_id: int | None = None) -> HttpResponse:
    tournament = find_tournament(tournament_id, current_player(request))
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
    tournament = find_tournament(tournament_id, current_player(request))
    rows = [
        (row.rank, row.name or str(ANONYMOUS), row.points, row.wins, row.draws, row.losses)
        for row in Table(tournament, timezone.now()).rows
    ]
    return standings_file(request, f"tournament-{tournament.code}", rows)
