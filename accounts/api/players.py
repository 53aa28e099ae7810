"""A player's games, as their page or their own history lists them."""

from collections.abc import Iterator
from datetime import datetime

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from ninja import Field

from accounts.forms import GameListFilters, valid_choices
from accounts.visibility import visible_player_or_404
from games.api.limits import STREAMS, admit
from games.api.router import ReadOnlyRouter
from games.api.streams import BATCH, MOST_LINES, NDJSON, PageSize, streamed
from games.base.refusals import Refusal, RefusalError
from games.engine import Mark
from games.models import Mode, Player
from games.play.api import GameDetails
from games.players.meeting import games_as_seen_by
from games.results.queries.history import Bookmark, Entry, history_page

router = ReadOnlyRouter()


class PlayerGame(GameDetails):
    side: Mark | None = Field(description="The player's. Null if they hold both seats.")
    opponent: int | None = Field(description="The number of the other player, if there is one")
    played_at: datetime = Field(description="Its end, or its start while it goes on")
    cursor: str = Field(description="Pass it as `before` to go on from here")


@router.get("/players/{int:player_id}/games/", response=NDJSON[PlayerGame])
@streamed
def player_games(
    request: HttpRequest, player_id: int, before: str = "", limit: PageSize = MOST_LINES
) -> Iterator[PlayerGame]:
    """A player's games, the latest first.

    They get all their own. Others get the online ones if the player shows them, and if not, those
    that they played together.
    """
    viewer = admit(request, STREAMS)
    bookmark = valid_choices(GameListFilters({"before": before}))["before"]
    player = visible_player_or_404(viewer, player_id).player
    if not (viewer or player.shows_games):
        raise RefusalError(Refusal.NOT_ALLOWED, _("This list of games is private."))
    return _lines(viewer, player, bookmark, limit)


def _lines(
    viewer: Player | None, player: Player, before: Bookmark | None, left: int
) -> Iterator[PlayerGame]:
    mode = "" if viewer == player else Mode.ONLINE
    against = None if viewer == player or player.shows_games else viewer
    while left:
        page = history_page(
            player, mode=mode, against=against, before=before, size=min(left, BATCH)
        )
        for game in games_as_seen_by(viewer, [entry.game for entry in page.entries]):
            entry = Entry.of(player, game)
            yield PlayerGame.of(
                game,
                side=entry.side,
                opponent=entry.rival_id,
                played_at=game.played_at,
                cursor=str(entry.bookmark).replace("+00:00", "Z"),  # an address would lose the plus
            )
        if not page.older:
            return
        before, left = page.older, left - len(page.entries)
