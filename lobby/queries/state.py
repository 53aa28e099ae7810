"""What is personal to each page, read for many pages at once."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import msgspec
from django.db.models import Max, Q, QuerySet
from django.utils.functional import lazystr

from games.models import Block, Game, Mode, Player
from games.models.player import ANONYMOUS
from games.play import pace
from games.results.queries.rivalries import Score
from lobby.labels import told_apart
from lobby.models import Challenge, ChatLine, ChatMode, Friendship
from lobby.protocol import (
    ChallengeView,
    ChatLineView,
    GameChat,
    LiveGame,
    Person,
    State,
)
from lobby.queries.circles import circles_of
from lobby.queries.closeness import game_chat_mode
from lobby.queries.rooms import read_rooms
from lobby.queries.roster import Viewpoint
from lobby.queries.ties import read_ties

#: A closed challenge stays in the state for this long, so that the page can say why it went.
CLOSED_SHOWN_FOR = timedelta(seconds=60)


class Viewer(NamedTuple):
    player_id: int
    #: The game whose page this is, or None in the lobby.
    game_id: str | None


class _Author(NamedTuple):
    chat: str
    id: int
    name: str
    banned: bool


@dataclass
class Summary:
    """A page's state without the chat lines. While it stays equal, the page is up to date."""

    state: State
    #: Each of the page's chats, with the id of its newest line or 0.
    newest_lines: dict[str, int]
    #: The authors who have left a room or are banned. Nothing else here shows when they change.
    absent_authors: frozenset[_Author]
    #: Those whose lines are withheld: the muted and the blocked.
    silenced: frozenset[int]
    viewpoint: Viewpoint


def read_summaries(viewers: Collection[Viewer], now: datetime) -> dict[Viewer, Summary]:
    """A viewer whose player has been deleted is left out."""
    ids = {viewer.player_id for viewer in viewers}
    rows = Player.objects.filter(pk__among=ids).values_list("pk", "name", "challenges_from")
    players = {pk: (Person(pk, name), source) for pk, name, source in rows}
    rooms, aliases = read_rooms(ids)
    challenges, circles = _challenges(ids, aliases, now), circles_of(ids, now)
    blocks, blocked_by, friendships = read_ties(ids)
    live_games, opponents = _games(ids, {viewer.game_id for viewer in viewers if viewer.game_id})
    newest, authors = _newest_lines(
        {room.code for own in rooms.values() for room in own}
        | {viewer.game_id for viewer in viewers if viewer.game_id and viewer in opponents}
    )

    def summarise(viewer: Viewer) -> Summary:
        pk, game_id = viewer
        mates = frozenset(member.id for room in rooms[pk] for member in room.members)
        friends = frozenset(
            one.player.id for one in friendships[pk] if one.standing == Friendship.Standing.FRIEND
        )
        chats, game_chat = [room.code for room in rooms[pk]], None
        if game_id and viewer in opponents:
            opponent, is_over = opponents[viewer]
            shared = [r.chat for r in rooms[pk] if any(m.id == opponent.id for m in r.members)]
            mode = game_chat_mode(shared, are_friends=opponent.id in friends)
            game_chat = GameChat(game_id, opponent, mode == ChatMode.FREE, is_over, mode)
            chats.append(game_id)
        state = State(
            *players[pk],
            challenges[pk],
            live_games[pk],
            rooms[pk],
            game_chat,
            blocks[pk],
            friendships[pk],
            sorted(circles[pk] - {room.code for room in rooms[pk]}),
        )
        blocked = frozenset(b.player.id for b in blocks[pk] if b.kind == Block.Kind.BLOCK)
        present = {(room.code, member.id) for room in rooms[pk] for member in room.members}
        return Summary(
            state,
            newest_lines={chat: newest.get(chat, 0) for chat in chats},
            absent_authors=frozenset(
                author
                for chat in chats
                for author in authors[chat]
                if author.banned or (chat != game_id and (chat, author.id) not in present)
            ),
            silenced=frozenset(block.player.id for block in blocks[pk]),
            viewpoint=Viewpoint(
                mates,
                blocked,
                frozenset(blocked_by[pk]),
                friends=friends,
                circles=circles[pk],
                aliases=tuple(aliases[pk].items()),
            ),
        )

    return {viewer: summarise(viewer) for viewer in viewers if viewer.player_id in players}


def with_lines(summaries: Collection[Summary]) -> list[State]:
    """Each summary's whole state, without the lines of those whom its player has muted."""
    chats = {chat for s in summaries for chat, newest in s.newest_lines.items() if newest}
    by_chat: defaultdict[str, list[ChatLineView]] = defaultdict(list)
    if chats:
        stored = _lines_in(chats).filter(author__banned=False).select_related("author")
        members = {room.code: room.members for s in summaries for room in s.state.rooms}
        for chat, group in groupby(stored.order_by("room", "game", "pk"), attrgetter("chat")):
            lines = list(group)
            authors = [Person(line.author_id, line.author.name) for line in lines]
            if chat in members:
                shown = told_apart([*members[chat], *authors])
                authors = [shown[author.id] for author in authors]
            by_chat[chat] = list(map(ChatLineView.of, lines, authors))

    def visible(summary: Summary) -> list[ChatLineView]:
        return [
            line
            for chat, newest in summary.newest_lines.items()
            for line in by_chat[chat]
            if line.id <= newest and line.author.id not in summary.silenced
        ]

    return [msgspec.structs.replace(s.state, lines=visible(s)) for s in summaries]


def _challenges(
    ids: set[int], aliases: defaultdict[int, dict[int, str]], now: datetime
) -> defaultdict[int, list[ChallengeView]]:
    views = defaultdict(list)
    recent = Challenge.objects.of(*ids).filter(ends_at__gt=now - CLOSED_SHOWN_FOR)
    for challenge in recent.prefetch_related("challenger", "opponent").order_by("created_at"):
        for player_id in challenge.player_ids:
            incoming = player_id == challenge.opponent_id
            other = challenge.challenger if incoming else challenge.opponent
            score = Score(*challenge.score or (0, 0, 0))
            view = ChallengeView(
                id=challenge.pk,
                kind=challenge.kind,
                incoming=incoming,
                other=Person(other.pk, aliases[player_id].get(other.pk, other.name))
                if other
                else None,
                terms=lazystr(challenge.terms.for_opponent() if incoming else challenge.terms),
                outcome=challenge.outcome_at(now),
                pace=challenge.pace,
                score=(score.for_opponent() if incoming else score).summary,
                game=challenge.game_id,
            )
            views[player_id].append(view)
    return views


def _games(
    ids: set[int], pages: set[str]
) -> tuple[defaultdict[int, list[LiveGame]], dict[Viewer, tuple[Person, bool]]]:
    """Each player's live games. For each online seat's page, its opponent and if it is over."""
    games = pace.keeping_players_busy().of(*ids)
    if pages:
        games |= Game.objects.filter(pk__among=pages, mode=Mode.ONLINE)
    live, opponents = defaultdict(list), {}
    rows = games.order_by("created_at").values_list(
        "pk",
        "pace",
        "finished_at",
        "waits_until",
        "x",
        "x__name",
        "x_away_since",
        "o",
        "o__name",
        "o_away_since",
        "tags",
    )
    for game_id, at, finished_at, waits_until, x, x_name, x_away, o, o_name, o_away, tags in rows:
        x_name, o_name = tags.get("X", x_name), tags.get("O", o_name)
        # A merge can put one player in both seats, and that is still one game.
        for seat, (other, name, away) in {x: (o, o_name, o_away), o: (x, x_name, x_away)}.items():
            if not finished_at and pace.PACES[at].keeps_players_busy:
                live[seat].append(
                    LiveGame(game_id, name or ANONYMOUS, bool(waits_until), bool(away))
                )
            if other:
                opponents[Viewer(seat, game_id)] = Person(other, name), bool(finished_at)
    return live, opponents


def _newest_lines(chats: set[str]) -> tuple[dict[str, int], defaultdict[str, list[_Author]]]:
    """Each chat's newest line, and all who have a line in it."""
    newest: dict[str, int] = {}
    authors = defaultdict(list)
    rows = _lines_in(chats).values_list("room", "game", "author", "author__name", "author__banned")
    for room, game, author_id, name, banned, last in rows.annotate(Max("pk")) if chats else ():
        chat = room or game
        newest[chat] = max(last, newest.get(chat, 0))
        authors[chat].append(_Author(chat, author_id, name, banned))
    return newest, authors


def _lines_in(chats: Iterable[str]) -> QuerySet[ChatLine]:
    return ChatLine.objects.filter(Q(room__among=chats) | Q(game__among=chats))
