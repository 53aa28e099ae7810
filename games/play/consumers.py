"""The socket of one game, for its players and for anyone watching."""

from datetime import datetime
from functools import partial
from typing import Any

import msgspec
from channels.db import database_sync_to_async
from django.db import Error as DatabaseError
from django.utils import timezone, translation
from prometheus_client import Histogram

from games.base.refusals import Refusal, RefusalError
from games.base.tasks import spawn
from games.models import Game
from games.play import computer, fair_play, protocol
from games.play.actions import moves
from games.play.actions.requests import dispatch_request
from games.play.broadcast import game_group, snapshot_event
from games.play.protocol import RefusedInGame, Snapshot, Suggestion, Welcome
from games.play.queries import load_game, load_games
from games.players.meeting import game_as_seen_by
from games.sockets.actions.connections import note_visibility
from games.sockets.batches import Batched
from games.sockets.game_threads import game_threads
from games.sockets.heartbeat import this_process
from games.sockets.messages import Beat, CloseCode, Sync
from games.sockets.socket import PlayerSocket

MOVE_SECONDS = Histogram("cave_move_seconds", "From a move's arrival until it is stored and sent")

_load_batched = Batched(load_games)


class GameConsumer(PlayerSocket):
    requests = msgspec.json.Decoder(protocol.Request)
    admits_bots = True

    #: The newest version of the game that this socket has sent.
    version = -1
    holds_seat = False
    _version_at_last_beat = -1
    #: Those of X's and O's players as they were last read, whatever this viewer was shown.
    stored_names: tuple[str | None, ...] = ()
    #: The players' names, as this viewer was last allowed to see them.
    _names: list[str] | None = None

    @property
    def game_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["game_id"])

    async def opened(self) -> None:
        await self.join(game_group(self.game_id))
        await self.register(self.game_id)
        game = await self._load()
        seats = game.seats_of(self.player_id)
        self.holds_seat = bool(seats)
        await self.say(Welcome(seats, self._snapshot(game)))
        computer.reply_if_due(game)

    async def handle(self, request: protocol.Request) -> None:
        if isinstance(request, Sync):
            await self.resend()
        elif isinstance(request, protocol.Hint):
            spawn(self._deliver_hint(await self._check_hint()))
        elif isinstance(request, protocol.Visibility):
            await database_sync_to_async(note_visibility)(
                self.connection_id, timezone.now(), hidden=request.hidden
            )
        else:
            received_at = timezone.now()
            game = await game_threads.run(self.game_id, partial(self._store, request, received_at))
            await self.catch_up(game)  # the broadcast can be lost
            computer.reply_if_due(game)
            if isinstance(request, protocol.Move):
                MOVE_SECONDS.observe((timezone.now() - received_at).total_seconds())
            elif isinstance(request, protocol.Names):
                await self.say(protocol.Named())

    async def refuse(self, error: RefusalError, request: str | None = None) -> None:
        game = None if error.kind is Refusal.NOT_FOUND else self._snapshot(await self._load())
        await self.say(RefusedInGame(error.code, error.message, request, game))

    async def resend(self) -> None:
        event = snapshot_event(await self._load(), timezone.now())
        await self.game_changed(event, even_if_seen=True)

    async def catch_up(self, game: Game) -> None:
        """Send the game, unless its broadcast has already come."""
        if 0 <= self.version < game.version:  # below 0, it is still waiting for its welcome
            await self.game_changed(snapshot_event(game, timezone.now()))

    async def beat(self, stored_version: int) -> None:
        """Show the page that the link is alive."""
        if self.version < 0:
            return
        if stored_version < self._version_at_last_beat:  # a back-up has been restored
            await self.end(CloseCode.RECONNECT)
        elif self.version == self._version_at_last_beat:  # else a snapshot has just shown it
            await self.say(Beat(stored_version))
        self._version_at_last_beat = self.version

    async def game_changed(self, event: dict[str, Any], *, even_if_seen: bool = False) -> None:
        if even_if_seen or event["version"] > self.version:
            if not self.holds_seat and event["names"] != self._names:
                try:
                    event = snapshot_event(await self._load(), timezone.now())
                except (RefusalError, DatabaseError):  # the next check of the sockets sees to it
                    return
                self._names = event["names"]
            self.version = max(self.version, event["version"])
            await self.send_text(event["text"])

    def _store(self, request: protocol.Change, received_at: datetime) -> Game:
        try:
            with translation.override(self.language):  # for the word filter
                return dispatch_request(self.game_id, received_at, self.player_id, request)
        except DatabaseError as error:
            if self.holds_seat:
                this_process.note_dropped_request(self.game_id, received_at, error)
            raise

    async def _deliver_hint(self, asked_in: Game) -> None:
        try:
            move = await computer.find_hint(asked_in, self.player_id)
            helped_another = await self._take_hint(asked_in)
        except RefusalError as error:
            await self.refuse(error, "hint")
        else:
            await self.say(Suggestion(str(move), asked_in.ply, helped_another))

    @database_sync_to_async
    def _check_hint(self) -> Game:
        game = load_game(self.game_id)
        moves.require_hint_allowed(game, timezone.now(), self.player_id)
        fair_play.require_help_allowed(self.player, [game.position])
        return game

    @database_sync_to_async
    def _take_hint(self, asked_in: Game) -> bool:
        now = timezone.now()
        moves.take_hint(self.game_id, now, self.player_id, asked_in.moves)
        return moves.mark_games_helped(self.player, [asked_in.position], now)

    async def _load(self) -> Game:
        game = await _load_batched(self.game_id)
        self.stored_names = tuple(player.name if player else None for player in (game.x, game.o))
        if game.seats_of(self.player_id):
            return game
        return await database_sync_to_async(game_as_seen_by)(self.player, game)

    def _snapshot(self, game: Game) -> Snapshot:
        """The snapshot that a welcome or a refusal holds."""
        self.version = max(self.version, game.version)
        snapshot = Snapshot.of(game, timezone.now())
        self._names = [snapshot.x.name, snapshot.o.name]
        return snapshot
