"""Players online."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, Self

from django.db.models import Q
from django.utils import timezone

from games.base.text import name_key, normalize_text, plain_characters
from games.models import Connection, Player, Rating
from games.models.player import PlayerQuerySet
from games.play import pace
from lobby.presence.queries.circles import Circles, circles_of, may_meet
from lobby.protocol import GameLink, Roster, RosterEntry

PLAYERS_SHOWN = 50
GAMES_SHOWN = 6
_RATING_FIELDS = ("rating", "deviation", "volatility", "played_at")


def reachable_players() -> PlayerQuerySet:
    """The players who can be told of a new game. Nobody else may be challenged or paired."""
    return _connected(Q(in_lobby=True))


def online_players() -> PlayerQuerySet:
    """The reachable players, and those who are only at their seat, who are listed as busy."""
    return _connected(Q(in_lobby=True) | Q(game__in=pace.keeping_players_busy()))


def _connected(by: Q) -> PlayerQuerySet:
    return Player.objects.filter(
        pk__in=Connection.objects.filter(by, revoked=False).values("player")
    )


@dataclass(frozen=True)
class Viewpoint:
    """All that makes one player's list differ from another's."""

    room_mates: frozenset[int] = frozenset()
    blocked: frozenset[int] = frozenset()
    blocked_by: frozenset[int] = frozenset()
    search: str = ""
    friends: frozenset[int] = frozenset()
    circles: Circles = frozenset()
    #: What their hosts call some of the others.
    aliases: tuple[tuple[int, str], ...] = ()

    def sees(self, player_id: int, circles: Circles) -> bool:
        return player_id not in self.blocked and may_meet(self.circles, circles)


class _Online(NamedTuple):
    id: int
    name: str
    name_key: str
    user_id: int | None
    is_bot: bool
    only_variant: str | None
    challenges_from: str
    rating: str | None
    game: str | None
    circles: Circles

    def takes_challenges(self, *, is_close: bool) -> bool:
        if self.challenges_from == Player.ChallengesFrom.ROOM_MATES:
            return is_close
        return self.challenges_from == Player.ChallengesFrom.ANYONE

    def rank(self) -> tuple[bool, bool, bool, str, int]:
        closed = not self.takes_challenges(is_close=False)
        return self.is_bot, bool(self.game), closed, self.name_key, self.id


class _Watchable(NamedTuple):
    link: GameLink
    seats: tuple[tuple[int, Circles], ...]


class WhoIsOnline:
    """Everyone online at one moment, from which each viewer's short list is cut."""

    def __init__(self, players: list[_Online], games: list[_Watchable]) -> None:
        self._players = {player.id: player for player in sorted(players, key=_Online.rank)}
        self._games = games
        self._crowds = Counter(player.circles for player in players if not player.is_bot)
        self._texts: dict[tuple[Viewpoint, int], str] = {}

    @classmethod
    def read(cls) -> Self:
        live = pace.keeping_players_busy().order_by("-created_at")
        seats = "x", "o", "x__name", "o__name"
        games = list(live.values_list("pk", *seats, "tags", "time_control", "with_bot"))
        playing = {seat: game_id for game_id, x, o, *_ in games for seat in (x, o) if seat}
        rows = online_players().values_list(
            *("pk", "name", "name_key", "user", "owner", "challenges_from"),
            *(f"rating__{field}" for field in _RATING_FIELDS),
        )
        circles = circles_of({*playing, *(row[0] for row in rows)}, timezone.now())
        bots = [pk for pk, _name, _key, _user, owner, *_rest in rows if owner]
        limited = Connection.objects.filter(player__in=bots).exclude(only_variant="")
        variants = dict(limited.values_list("player", "only_variant"))
        players = [
            _Online(
                *(pk, name, key, user, bool(owner), variants.get(pk), source),
                *(_rating_label(rating), playing.get(pk), circles[pk]),
            )
            for pk, name, key, user, owner, source, *rating in rows
        ]
        attended = {player.game for player in players}
        watchable = (
            _Watchable(
                GameLink(game_id, aliases.get("X", x_name), aliases.get("O", o_name), clock),
                ((x, circles[x]), (o, circles[o])),
            )
            for game_id, x, o, x_name, o_name, aliases, clock, with_bot in games
            if game_id in attended and x_name and o_name and not with_bot
        )
        return cls(players, list(watchable))

    def same_as(self, other: "WhoIsOnline") -> bool:
        return (self._players, self._games) == (other._players, other._games)

    def encoded_for(self, player_id: int, viewpoint: Viewpoint) -> str:
        """The `roster` message, made once for all who see the same."""
        hidden = self._players.keys() & {player_id, *viewpoint.blocked}
        crowds = (n for circles, n in self._crowds.items() if may_meet(viewpoint.circles, circles))
        others = sum(crowds) - sum(
            may_meet(viewpoint.circles, player.circles)
            for player in (self._players[pk] for pk in hidden)
            if not player.is_bot
        )
        if (viewpoint, others) not in self._texts:
            entries = list(islice(self._entries(viewpoint), PLAYERS_SHOWN))
            games = (g.link for g in self._games if all(viewpoint.sees(*s) for s in g.seats))
            roster = Roster(others, viewpoint.search, entries, list(islice(games, GAMES_SHOWN)))
            if viewpoint.search:  # not kept, or typing could fill the memory
                return roster.encode()
            self._texts[viewpoint, others] = roster.encode()
        return self._texts[viewpoint, others]

    def _entries(self, viewpoint: Viewpoint) -> Iterator[RosterEntry]:
        wanted = plain_characters(name_key(normalize_text(viewpoint.search)))
        aliases = dict(viewpoint.aliases)
        for player in self._closest_first(viewpoint):
            alias = aliases.get(player.id)
            key = name_key(alias) if alias else player.name_key
            is_wanted = not wanted or wanted in plain_characters(key)
            if is_wanted and viewpoint.sees(player.id, player.circles):
                is_mate = player.id in viewpoint.room_mates
                is_friend = player.id in viewpoint.friends
                willing = player.takes_challenges(is_close=is_mate or is_friend)
                willing &= player.id not in viewpoint.blocked_by
                yield RosterEntry(
                    id=player.id,
                    name=alias or player.name,
                    guest=player.user_id is None and not player.is_bot,
                    bot=player.is_bot,
                    variant=player.only_variant,
                    rating=player.rating,
                    available=willing and not player.game,
                    available_by_days=willing and bool(player.game) and not player.is_bot,
                    room_mate=is_mate,
                    friend=is_friend,
                    game=player.game,
                )

    def _closest_first(self, viewpoint: Viewpoint) -> Iterator[_Online]:
        for group in viewpoint.friends, viewpoint.room_mates - viewpoint.friends:
            here = (self._players[pk] for pk in group if pk in self._players)
            yield from sorted(here, key=_Online.rank)
        close = viewpoint.friends | viewpoint.room_mates
        yield from (player for player in self._players.values() if player.id not in close)


def _rating_label(values: list[object]) -> str | None:
    return (
        None
        if values[0] is None
        else Rating(**dict(zip(_RATING_FIELDS, values, strict=True))).label
    )
