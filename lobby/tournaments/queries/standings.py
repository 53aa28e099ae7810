"""A tournament as it stands, read once for all the pages that show it."""

import math
from collections.abc import Iterable
from datetime import datetime, timedelta

from games.models import Game
from games.templatetags.diagrams import diagram
from lobby.models import Entry, Phase, Tournament
from lobby.models.tournament import LAST_CALL, Token
from lobby.names.queries import IS_NAMED_BY_HOST
from lobby.presence.queries.circles import circles_of, is_kept_from
from lobby.presence.queries.hiding import IS_CHOSEN, hidden_from
from lobby.tournaments.protocol import Board, Overview, Own, Row, Standings
from lobby.tournaments.queries.candidates import IS_HERE

A_PAGE = 50
TOP_BOARDS = 4
#: Long enough for a projector. Later, shared results are no way into the next private one.
NEXT_SHOWN_TO_ALL_FOR = timedelta(hours=1)


class Table:
    """A tournament's standings. They take a fixed number of queries to make, and none to show."""

    def __init__(self, tournament: Tournament, now: datetime, *, with_boards: bool = False) -> None:
        phase = tournament.phase_at(now)
        under_way = tournament.pairings.filter(is_over=False).values_list("game", "x", "o")
        self._games = {entry: game for game, *entries in under_way for entry in entries}
        self._own: dict[int, Own] = {}
        self._class = tournament.room.member_ids() if tournament.room else None
        self.rows = self._read_rows(tournament, now)
        self._boards = (
            self._read_boards(under_way) if with_boards and phase is Phase.RUNNING else []
        )
        self._podium = [row for row in self.rows[:3] if row.points and phase is Phase.OVER]
        self._host_id, successor = tournament.host_id, tournament.successor
        is_next = successor and successor.phase_at(now) is not Phase.OVER
        self._next = tournament.successor_id if is_next else None
        has_just_ended = tournament.phase_at(now - NEXT_SHOWN_TO_ALL_FOR) is not Phase.OVER
        self._shows_next_to_all = tournament.public or (has_just_ended and not tournament.locked)
        self._overview = Overview(
            name=tournament.name,
            terms=tournament.terms,
            clock=tournament.clock,
            variant=tournament.variant,
            minutes=tournament.minutes,
            public=tournament.public,
            locked=tournament.locked,
            phase=phase,
            is_last_call=tournament.phase_at(now + LAST_CALL) is Phase.OVER,
            starts_at=tournament.starts_at,
            ends_at=tournament.ends_at,
            players=len(self.rows),
            pages=max(1, math.ceil(len(self.rows) / A_PAGE)),
        )

    def is_open_to(self, player_id: int | None) -> bool:
        return self._class is None or player_id in self._class

    def shown_to(self, player_id: int | None, page: int | None) -> Standings:
        """One page of the standings for a viewer, or with no page, for a projector."""
        first = A_PAGE * ((page or 1) - 1)
        own, boards = self._own.get(player_id or 0), [] if page else self._boards
        is_host = bool(player_id) and player_id == self._host_id
        may_follow = is_host or (own.row if own else self._shows_next_to_all)
        rows, successor = self.rows[first : first + A_PAGE], self._next if may_follow else None
        return Standings(self._overview, rows, self._podium, own, boards, successor, is_host)

    def _read_rows(self, tournament: Tournament, now: datetime) -> list[Row]:
        removed = tournament.entries.filter(state=Entry.State.REMOVED).exclude(player=None)
        for player_id in removed.values_list("player", flat=True):
            self._own[player_id] = Own(Entry.State.REMOVED, None, None)
        entries = tournament.entries.ranked().values_list(
            *("pk", "player", "name", "player__banned", IS_NAMED_BY_HOST),
            *("state", IS_HERE, "last_token"),
            *("points", "wins", "draws", "losses"),
        )
        player_ids = [entry[1] for entry in entries if entry[1]]
        circles = circles_of(player_ids, now)
        hidden = hidden_in(tournament, player_ids, now)
        rows = []
        for rank, (pk, player_id, name, is_banned, is_given, *rest) in enumerate(entries, 1):
            state, is_here, token, points, wins, draws, losses = rest
            shown = name if player_id and not is_banned and player_id not in hidden else None
            game, status = self._games.get(pk), state
            is_apart = is_kept_from(tournament.pk, circles[player_id])
            if game:
                status = "playing"
            elif state == Entry.State.ACTIVE:
                status = "apart" if is_apart else state if is_here else "away"
            rows.append(Row(pk, rank, shown, points, wins, draws, losses, status))
            if player_id:
                unscored = Token(token).label if token else None
                self._own[player_id] = Own(state, rows[-1], game, is_apart, unscored, is_given)
        return rows

    def _read_boards(self, under_way: Iterable[tuple[str, int, int]]) -> list[Board]:
        """The boards of the players who stand highest."""
        leading = dict.fromkeys(self._games[row.id] for row in self.rows if row.id in self._games)
        top = list(leading)[:TOP_BOARDS]
        games, names = Game.objects.in_bulk(top), {row.id: row.name for row in self.rows}
        return [
            Board(pk, names.get(x), names.get(o), _picture_of(games[pk]))
            for pk, x, o in sorted(under_way)
            if pk in games
        ]


def _picture_of(game: Game) -> str:
    return str.__str__(diagram(game.moves, variant=game.variant))


def hidden_in(tournament: Tournament, player_ids: list[int], now: datetime) -> set[int]:
    """A private one's link opens the names of those who chose it. A public one's is no secret."""
    if tournament.public:
        return hidden_from(None, player_ids, now)
    imposed = tournament.entries.ranked().exclude(IS_CHOSEN).exclude(player=None)
    imposed_ids = list(imposed.values_list("player", flat=True))
    return hidden_from(tournament.host_id, imposed_ids, now) if imposed_ids else set()
