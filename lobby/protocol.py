"""The messages of the lobby socket. docs/building/lobby-socket.md describes them."""

from typing import Annotated, Self

import msgspec
from django_stubs_ext import StrOrPromise
from msgspec import Meta

from games.engine import Variant
from games.models import Block, Player
from games.sockets.messages import Message, Sync
from lobby.models import ChatLine, ChatMode, Report
from lobby.models.terms import Terms

PlayerId = Annotated[int, Meta(ge=1, lt=2**53)]
Key = Annotated[str, Meta(pattern=r"^[A-Za-z0-9]{1,32}\Z")]
#: Looser than any limit on text, so that it is the action that says what the limit is.
Text = Annotated[str, Meta(max_length=4000)]


# From the page


class ChallengePlayer(Message, frozen=True, tag="challenge"):
    player: PlayerId
    terms: Terms


class QuickMatch(Message, frozen=True):
    terms: Terms


class Invite(Message, frozen=True):
    terms: Terms


class Accept(Message, frozen=True):
    challenge: Key


class Decline(Message, frozen=True):
    challenge: Key


class Cancel(Message, frozen=True):
    challenge: Key


class Befriend(Message, frozen=True):
    player: PlayerId


class Unfriend(Message, frozen=True):
    player: PlayerId


class CreateRoom(Message, frozen=True):
    pass


class JoinRoom(Message, frozen=True):
    code: Text


class LeaveRoom(Message, frozen=True):
    room: Key


class StepOut(Message, frozen=True):
    room: Key


class SetRoom(Message, frozen=True):
    """What is left out stays as it is."""

    room: Key
    locked: bool | None = None
    closed: bool | None = None
    chat: ChatMode | None = None
    filtered: bool | None = None


class RemoveMember(Message, frozen=True):
    room: Key
    player: PlayerId


class ReadmitMember(Message, frozen=True):
    room: Key
    player: PlayerId


class RenameMember(Message, frozen=True):
    room: Key
    player: PlayerId
    name: Text


class HandOverRoom(Message, frozen=True):
    room: Key
    player: PlayerId


class Rename(Message, frozen=True):
    name: Text


class AllowChallenges(Message, frozen=True):
    source: Player.ChallengesFrom


class SetBlock(Message, frozen=True):
    player: PlayerId
    kind: Block.Kind | None


class ReportPlayer(Message, frozen=True, tag="report"):
    player: PlayerId
    reason: Report.Reason
    note: Text = ""


class Say(Message, frozen=True):
    chat: Key
    text: Text


class Search(Message, frozen=True):
    text: Annotated[str, Meta(max_length=40)]


class BotReady(Message, frozen=True):
    """What a bot plays, for as long as this socket is open."""

    #: None for both.
    variant: Variant | None = None
    ladder: bool = False


Change = (
    ChallengePlayer
    | QuickMatch
    | Invite
    | Accept
    | Decline
    | Cancel
    | Befriend
    | Unfriend
    | CreateRoom
    | JoinRoom
    | LeaveRoom
    | StepOut
    | SetRoom
    | RemoveMember
    | ReadmitMember
    | RenameMember
    | HandOverRoom
    | Rename
    | AllowChallenges
    | SetBlock
    | ReportPlayer
)
Request = Sync | Search | Say | BotReady | Change
#: All that a bot may ask.
BotRequest = Sync | BotReady | Accept | Decline | AllowChallenges


# From the server


class Person(msgspec.Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    bot: bool = False


class ChatLineView(Message, frozen=True, tag="line"):
    id: int
    chat: str
    author: Person
    text: str

    @classmethod
    def of(cls, line: ChatLine, author: Person) -> Self:
        return cls(line.pk, line.chat, author, line.text)


class ChallengeView(msgspec.Struct, frozen=True):
    id: str
    kind: str
    incoming: bool
    other: Person | None
    terms: StrOrPromise
    variant: str
    outcome: str | None
    pace: str
    #: The viewer's against `other`, in words.
    score: StrOrPromise | None
    #: Once it has been accepted.
    game: str | None


class FriendView(msgspec.Struct, frozen=True):
    player: Person
    standing: str


class RoomView(msgspec.Struct, frozen=True):
    code: str
    members: list[Person]
    host: int
    locked: bool
    closed: bool
    chat: str
    filtered: bool
    #: Empty unless it is a class.
    name: str = ""
    #: Only the host is told.
    removed: list[Person] = []
    #: Members whom a hidden room does not hold. They are told, as its host is but for a class.
    apart: list[int] = []


class GameChat(msgspec.Struct, frozen=True):
    game: str
    opponent: Person
    free_text: bool
    is_over: bool
    mode: str


class LiveGame(msgspec.Struct, frozen=True):
    id: str
    opponent: StrOrPromise
    #: It is an invitation's game, which starts once both players are there.
    waiting: bool
    opponent_away: bool
    opponent_is_bot: bool
    ladder: bool
    #: It has outlasted its tournament, so it no longer counts.
    tournament_is_over: bool


class BlockView(msgspec.Struct, frozen=True):
    player: Person
    kind: str


class ClassCall(msgspec.Struct, frozen=True):
    """A class's tournament that is on, and that the player has yet to join."""

    id: str
    class_name: str


class State(Message, frozen=True):
    """All that is personal to one page."""

    me: Person
    challenges_from: str
    challenges: list[ChallengeView]
    #: Signing in can bring a guest's game to an account that is in one already.
    live_games: list[LiveGame]
    rooms: list[RoomView]
    game_chat: GameChat | None
    blocks: list[BlockView]
    friends: list[FriendView]
    #: The ids of those that keep the player apart from strangers.
    private_tournaments: list[str]
    lines: list[ChatLineView] = []
    #: The chats with people outside the player's circle, whose lines are left out.
    withheld_chats: list[str] = []
    #: The running tournaments that give the player no games, since another circle holds them.
    unpaired_in: list[str] = []
    class_calls: list[ClassCall] = []
    #: What hosts have named the player.
    given_names: list[str] = []


class RosterEntry(msgspec.Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    guest: bool = False
    bot: bool = False
    #: The only one that a bot plays.
    variant: str | None = None
    rating: str | None = None
    available: bool = False
    #: They are in a live game, but can be challenged to one with days per move.
    available_by_days: bool = False
    room_mate: bool = False
    friend: bool = False
    game: str | None = None


class GameLink(msgspec.Struct, frozen=True):
    id: str
    x: str
    o: str
    clock: str


class OfferView(msgspec.Struct, frozen=True):
    id: str
    player: Person
    #: From the side of whoever takes it.
    terms: StrOrPromise


class Offers(Message, frozen=True):
    offers: list[OfferView]


class Roster(Message, frozen=True):
    """Who is online. `players` may hold the viewer, so viewers share a text.

    `others` counts neither the viewer nor bots.
    """

    others: int
    search: str
    players: list[RosterEntry]
    games: list[GameLink]


class Done(Message, frozen=True, omit_defaults=True):
    """A request succeeded. `subject` is the challenge, room or days game that it led to."""

    request: str
    subject: str | None = None
