"""What is personal to each page, read for many pages at once."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import msgspec
from django.utils.translation import gettext_lazy as _

from games.engine import Mark
from games.models import Block, Game, Mode, Player
from games.models.player import ANONYMOUS
from games.play import pace
from lobby.challenges.queries import read_challenges
from lobby.chat.queries import Author, author_in_game, lines_in, read_newest_lines
from lobby.classes.queries.calls import calls_for
from lobby.models import ChatMode, Friendship
from lobby.names.queries import MAY_KNOW_ALIASES, aliases_known_to, given_names
from lobby.page.queries.blocks_and_friends import read_ties
from lobby.page.queries.circles import apply_circles
from lobby.presence.names import with_distinct_names
from lobby.presence.queries.circles import circles_of
from lobby.presence.queries.relations import game_chat_mode
from lobby.presence.queries.roster import Viewpoint
from lobby.protocol import (
    ChatLineView,
    GameChat,
    LiveGame,
    Person,
    State,
)
from lobby.rooms.queries import read_rooms


class Viewer(NamedTuple):
    player_id: int
    #: The game whose page this is, or None in the lobby.
    game_id: str | None


@dataclass
class Summary:
    """A page's state without the chat lines. While it stays equal, the page is up to date."""

    state: State
    #: Each of the page's chats, with the id of its newest line or 0.
    newest_lines: dict[str, int]
    #: The authors who have left a room or are banned. Nothing else here shows when they change.
    absent_authors: frozenset[Author]
    #: Those whose lines are withheld: the muted, the blocked, and a circle's outsiders.
    silenced: frozenset[int]
    viewpoint: Viewpoint


def read_summaries(viewers: Collection[Viewer], now: datetime) -> dict[Viewer, Summary]:
    """A viewer whose player has been deleted is left out."""
    ids = {viewer.player_id for viewer in viewers}
    rows = Player.objects.filter(pk__among=ids).values_list(
        "pk", "name", "challenges_from", MAY_KNOW_ALIASES
    )
    players = {pk: (Person(pk, name), source) for pk, name, source, _may_know in rows}
    knowing = {pk for pk, _name, _source, may_know in rows if may_know}
    aliases, given = aliases_known_to(knowing, now), given_names(knowing, now)
    rooms = read_rooms(ids)
    challenges, circles = read_challenges(ids, aliases, now), circles_of(ids, now)
    blocks, blocked_by, friendships = read_ties(ids)
    calls = calls_for([pk for pk in ids if any(room.name for room in rooms[pk])], now)
    pages = {viewer.game_id for viewer in viewers if viewer.game_id}
    live_games, opponents = _games(ids, pages, now)
    newest, authors = read_newest_lines(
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
            class_calls=calls[pk],
            given_names=given[pk],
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

    summaries = {viewer: summarise(viewer) for viewer in viewers if viewer.player_id in players}
    apply_circles(summaries.values(), now)
    return summaries


def with_lines(summaries: Collection[Summary]) -> list[State]:
    """Each summary's whole state, without the lines of those whom its player has muted."""
    chats = {chat for s in summaries for chat, newest in s.newest_lines.items() if newest}
    by_chat: defaultdict[str, list[ChatLineView]] = defaultdict(list)
    if chats:
        stored = lines_in(chats).filter(author__banned=False).select_related("author")
        stored = stored.prefetch_related("game")
        members = {room.code: room.members for s in summaries for room in s.state.rooms}
        for chat, group in groupby(stored.order_by("room", "game", "pk"), attrgetter("chat")):
            lines = list(group)
            if chat in members:
                authors = [Person(line.author_id, line.author.name) for line in lines]
                shown = with_distinct_names([*members[chat], *authors])
                authors = [shown[author.id] for author in authors]
            else:
                authors = list(map(author_in_game, lines))
            by_chat[chat] = list(map(ChatLineView.of, lines, authors))

    def visible(summary: Summary) -> list[ChatLineView]:
        return [
            line
            for chat, newest in summary.newest_lines.items()
            for line in by_chat[chat]
            if line.id <= newest and line.author.id not in summary.silenced
        ]

    return [msgspec.structs.replace(s.state, lines=visible(s)) for s in summaries]


def _games(
    ids: set[int], pages: set[str], now: datetime
) -> tuple[defaultdict[int, list[LiveGame]], dict[Viewer, tuple[Person, bool]]]:
    """Each player's live games. For each page with a chat, its opponent and if it is over."""
    games = pace.in_progress_at(pace.LIVE).of(*ids)
    if pages:
        games |= Game.objects.filter(pk__among=pages, mode=Mode.ONLINE)
    live, opponents = defaultdict(list), {}
    rows = games.order_by("created_at").values(
        *("pk", "pace", "finished_at", "waits_until", "tags", "with_bot", "is_ladder"),
        "pairing__tournament__ends_at",
        *(f"{side}{part}" for side in Mark for part in ("", "__name", "__owner", "_away_since")),
    )
    for game in rows:
        event_ends_at = game["pairing__tournament__ends_at"]
        # A merge can put one player in both seats, and that is still one game.
        for seat, other in {game["x"]: Mark.O, game["o"]: Mark.X}.items():
            name = game["tags"].get(other.name, game[f"{other}__name"])
            if not game["finished_at"] and game["pace"] == pace.LIVE.name:
                live[seat].append(
                    LiveGame(
                        game["pk"],
                        name or (_("Computer") if game["is_ladder"] else ANONYMOUS),
                        waiting=bool(game["waits_until"]),
                        opponent_away=bool(game[f"{other}_away_since"]),
                        opponent_is_bot=bool(game[f"{other}__owner"]),
                        ladder=game["is_ladder"],
                        tournament_is_over=bool(event_ends_at and event_ends_at <= now),
                    )
                )
            if game[other] and not game["with_bot"]:
                opponent = Person(game[other], name)
                opponents[Viewer(seat, game["pk"])] = opponent, bool(game["finished_at"])
    return live, opponents
