"""A tournament's games, as its page lists them to anyone who may open it."""

from collections.abc import Iterator
from typing import Annotated

from django.http import HttpRequest
from django.utils import timezone
from pydantic import Field

from games.api.limits import STREAMS, admit
from games.api.router import ReadOnlyRouter
from games.api.streams import BATCH, MOST_LINES, NDJSON, PageSize, streamed
from games.base.translation import in_english
from games.models.game_choices import StandIn
from games.play.api import GameDetails, Seat
from lobby.models import Pairing, Tournament
from lobby.tournaments.queries.games import EntrantNames, with_games
from lobby.tournaments.queries.lists import find_tournament

router = ReadOnlyRouter()

_PAST_THE_LAST = 10**18
Cursor = Annotated[str, Field(pattern="^[0-9]{0,18}$")]


class TournamentGame(GameDetails):
    counted: bool = Field(description="Whether it has scored in the standings")
    cursor: str = Field(description="Pass it as `before` to go on from here")


@router.get("/tournaments/{slug:tournament_id}/games/", response=NDJSON[TournamentGame])
@streamed
def tournament_games(
    request: HttpRequest,
    tournament_id: str,
    before: Cursor = "",
    limit: PageSize = MOST_LINES,
) -> Iterator[TournamentGame]:
    """A tournament's games, the latest to begin first, under the names in its standings."""
    tournament = find_tournament(tournament_id, admit(request, STREAMS))
    return _lines(tournament, int(before or _PAST_THE_LAST), limit)


def _lines(tournament: Tournament, before: int, left: int) -> Iterator[TournamentGame]:
    names = EntrantNames(tournament, timezone.now())
    latest_first = with_games(tournament.pairings.order_by("-pk"))
    while left and (batch := list(latest_first.filter(pk__lt=before)[: min(left, BATCH)])):
        yield from (_line(pairing, names) for pairing in batch)
        before, left = batch[-1].pk, left - len(batch)


def _line(pairing: Pairing, names: EntrantNames) -> TournamentGame:
    assert pairing.game
    line = TournamentGame.of(pairing.game, counted=bool(pairing.result), cursor=str(pairing.pk))
    for side, name in names.by_side(pairing).items():
        seat: Seat = getattr(line, side)
        is_own_name = isinstance(name, str)  # the others are texts to translate
        seat.name, seat.stand_in = in_english(name), None if is_own_name else StandIn.ANONYMOUS
    return line
