"""A tournament's games as records, in files that each import."""

import math
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.base.refusals import Refusal, RefusalError
from games.base.slow_work import slow_work
from games.base.translation import in_english
from games.engine.records import MAX_BYTES, format_record
from games.players.identity import count_request, current_player
from games.players.limits import EXPORTS
from games.study.limits import IMPORT_BYTES, IMPORT_GAMES
from games.study.records.text import record_of, tags_of
from games.study.records.views import record_file
from lobby.models import Pairing, Tournament
from lobby.tournaments.queries.games import EntrantNames, with_games
from lobby.tournaments.queries.lists import find_tournament

#: Of a tournament's game with every cell played and timed, and the longest names.
LARGEST_RECORD_BYTES = 2048


@require_safe
def export(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """The finished games, the oldest first: a file if an import takes it, or else its parts."""
    tournament, size = find_tournament(tournament_id, current_player(request)), _games_a_file()
    # Games under way keep their places, so that a part stays the same part as they end.
    parts = [str(one + 1) for one in range(math.ceil(tournament.pairings.count() / size))]
    part = request.GET.get("part", "")
    if len(parts) > 1 and not part:
        context = {"tournament": tournament, "parts": parts}
        return render(request, "tournaments/export.html", context)
    if part and part not in parts:
        raise RefusalError(Refusal.NOT_FOUND, _("Your export has no such part. Export it again."))
    count_request(request, EXPORTS)
    first = size * (int(part or 1) - 1)
    in_part = tournament.pairings.order_by("pk").values("pk")[first : first + size]
    finished = Pairing.objects.filter(pk__in=in_part, is_over=True).exclude(game__moves="")
    with slow_work(request):
        names = EntrantNames(tournament, timezone.now())
        records = [_record(tournament, one, names) for one in with_games(finished).order_by("pk")]
    if not records:
        context = {"tournament": tournament}
        return render(request, "tournaments/export.html", context, status=HTTPStatus.NOT_FOUND)
    name = "-".join(filter(None, ["tournament", tournament.code, part]))
    return record_file("\n".join(records), name)


def _games_a_file() -> int:
    most_bytes = min(IMPORT_BYTES.most, MAX_BYTES)
    return max(1, min(IMPORT_GAMES.most, most_bytes // LARGEST_RECORD_BYTES))


def _record(tournament: Tournament, pairing: Pairing, names: EntrantNames) -> str:
    assert pairing.game
    tags = tags_of(pairing.game) | ({"Event": tournament.name} if tournament.name else {})
    tags |= {side.name: in_english(name) for side, name in names.by_side(pairing).items()}
    return format_record(record_of(pairing.game, tags))
