"""The socket of a tournament's page or projector. It only shows."""

import msgspec
from django.utils import timezone

from games.sockets.batches import Batched
from games.sockets.messages import CloseCode, Sync
from games.sockets.socket import PlayerSocket
from lobby.models import Tournament
from lobby.tournaments.protocol import Cancelled, Standings
from lobby.tournaments.queries.standings import Table

#: A connection that is for no game and no lobby: its player is here, but is not offered to others.
_NO_SEAT = ""


class TournamentConsumer(PlayerSocket):
    requests = msgspec.json.Decoder(Sync)

    tournament_id = ""
    #: None for a projector.
    page: int | None = None
    _shown: Standings | None = None

    async def opened(self) -> None:
        await self.register(_NO_SEAT)
        route = self.scope["url_route"]["kwargs"]
        self.tournament_id, self.page = route["id"], int(route.get("page", 0)) or None
        await self.handle(Sync())

    async def handle(self, request: Sync) -> None:
        self._shown = None
        await self.show(await table_for(self))

    async def show(self, table: Table | None) -> None:
        """Send it if it has changed."""
        if not (table and table.is_open_to(self.player_id)):
            await self.say(Cancelled())
            await self.end(CloseCode.REFUSED)
        elif (standings := table.shown_to(self.player_id, self.page)) != self._shown:
            self._shown = standings
            await self.say(msgspec.structs.replace(standings, now=timezone.now()))


@Batched
def table_for(sockets: list[TournamentConsumer]) -> list[Table | None]:
    """Sockets that ask together share one read of each tournament."""
    projected = {socket.tournament_id for socket in sockets if not socket.page}
    tournaments = Tournament.objects.filter(pk__among={socket.tournament_id for socket in sockets})
    now = timezone.now()
    tables = {one.pk: Table(one, now, with_boards=one.pk in projected) for one in tournaments}
    return [tables.get(socket.tournament_id) for socket in sockets]
