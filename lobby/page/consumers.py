"""The lobby socket, which the lobby, a player's game pages and any page of one who waits open."""

import logging
from collections.abc import Awaitable
from datetime import datetime
from typing import Any, assert_never

import msgspec
from channels.db import database_sync_to_async
from django.db import Error as DatabaseError
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from games.base.database import cause_of
from games.base.ip_addresses import address_in
from games.base.refusals import Refusal, RefusalError
from games.players.actions.naming import lock_and_rename
from games.sockets.actions.connections import note_bot_ready
from games.sockets.messages import Sync
from games.sockets.socket import NOT_FOR_BOTS, PlayerSocket
from lobby import protocol
from lobby.base.events import LineEvent, lobby_group
from lobby.challenges.actions import challenges, quick_match
from lobby.chat import actions as chat
from lobby.friends import actions as friends
from lobby.page.feed import Subscriber, feed
from lobby.page.queries.state import Viewer
from lobby.protocol import Done
from lobby.rooms.actions import hosts, rooms
from lobby.safety import actions as safety

logger = logging.getLogger(__name__)


class LobbyConsumer(PlayerSocket):
    requests = msgspec.json.Decoder(protocol.Request)
    admits_bots = True

    #: None until the socket knows its player.
    page: Subscriber | None = None

    @classmethod
    def pages_here(cls) -> list[Subscriber]:
        return [socket.page for socket in cls.open_here() if socket.page]

    async def opened(self) -> None:
        await self.register()
        if not self.player:
            raise RefusalError(
                Refusal.NO_PLAYER, _("Your session has ended. Reload the page to go on.")
            )
        await self.join(lobby_group(self.player.pk))
        route = self.scope["url_route"]["kwargs"]
        viewer = Viewer(self.player.pk, route.get("game_id"))
        self.page = Subscriber(viewer, self.language, self.send_text, "roster" in route)
        await feed().refresh(self.page)

    async def handle(self, request: protocol.Request) -> None:
        assert self.page
        assert self.player
        if self.player.is_bot and not isinstance(request, protocol.BotRequest):
            raise RefusalError(Refusal.NOT_ALLOWED, NOT_FOR_BOTS)
        player_id, now, subject = self.page.viewer.player_id, timezone.now(), None
        if isinstance(request, Sync):
            await feed().resend(self.page)
            return
        if isinstance(request, protocol.Search):
            self.page.search = request.text
            await feed().send_rosters(self.page)
        elif isinstance(request, protocol.BotReady):
            if not self.player.is_bot:
                raise RefusalError(Refusal.NOT_ALLOWED, _("Only a bot can do that."))
            await database_sync_to_async(note_bot_ready)(
                self.connection_id, request.variant or "", seeks_ladder=request.ladder
            )
        elif isinstance(request, protocol.Say):
            with translation.override(self.language):  # for the word filter
                line = await database_sync_to_async(chat.say)(
                    player_id, request.chat, request.text, now
                )
            # Here and below, the sender need not depend on the broadcast, which can be lost.
            await self.lobby_line(line)
        else:
            with translation.override(self.language):
                subject = await database_sync_to_async(self._act)(request, player_id, now)
            await _ignoring_database_errors(feed().refresh(self.page))
        await self.say(Done(str(request.__struct_config__.tag), subject))

    async def lobby_refresh(self, event: dict[str, Any]) -> None:
        if self.page:
            await _ignoring_database_errors(feed().refresh(self.page))

    async def lobby_line(self, event: LineEvent) -> None:
        if self.page:
            await _ignoring_database_errors(feed().deliver(self.page, event))

    def _act(self, request: protocol.Change, player_id: int, now: datetime) -> str | None:
        match request:
            case protocol.ChallengePlayer(opponent_id, terms):
                return challenges.challenge_player(player_id, opponent_id, terms, now).id
            case protocol.QuickMatch(terms):
                return quick_match.seek(player_id, terms, now).id
            case protocol.Invite(terms):
                return challenges.invite(player_id, terms, now).id
            case protocol.Accept(challenge_id):
                game = challenges.accept(player_id, challenge_id, now)
                return game.id if game.days_per_move else None  # the state has a live one
            case protocol.Decline(challenge_id):
                challenges.decline(player_id, challenge_id, now)
            case protocol.Cancel(challenge_id):
                challenges.cancel(player_id, challenge_id, now)
            case protocol.Befriend(other_id):
                friends.befriend(player_id, other_id, now)
            case protocol.Unfriend(other_id):
                friends.unfriend(player_id, other_id, now)
            case protocol.CreateRoom():
                return rooms.create_room(player_id, now).code
            case protocol.JoinRoom(code):
                return rooms.join_room(player_id, code, address_in(self.scope), now).code
            case protocol.LeaveRoom(code):
                rooms.leave_room(player_id, code)
            case protocol.StepOut(code):
                rooms.step_out(player_id, code, now)
            case protocol.SetRoom(code, locked, closed, mode, filtered):
                settings = {"locked": locked, "closed": closed, "chat": mode, "filtered": filtered}
                hosts.set_room(player_id, code, now, **settings)
            case protocol.RemoveMember(code, member_id):
                hosts.remove_member(player_id, code, member_id, now)
            case protocol.ReadmitMember(code, member_id):
                hosts.readmit(player_id, code, member_id)
            case protocol.RenameMember(code, member_id, name):
                hosts.rename_member(player_id, code, member_id, name)
            case protocol.HandOverRoom(code, member_id):
                hosts.hand_over(player_id, code, member_id)
            case protocol.Rename(name):
                lock_and_rename(player_id, name)
            case protocol.AllowChallenges(source):
                challenges.allow_challenges(player_id, source, now)
            case protocol.SetBlock(target_id, kind):
                safety.set_block(player_id, target_id, kind, now)
            case protocol.ReportPlayer(reported_id, reason, note):
                safety.report(player_id, reported_id, reason, note, now)
            case _:
                assert_never(request)
        return None


async def _ignoring_database_errors(update: Awaitable[None]) -> None:
    """A failed read must neither end the socket nor make a committed change look refused."""
    try:
        await update
    except DatabaseError as error:
        logger.warning("A page's state could not be read: %s", cause_of(error))
