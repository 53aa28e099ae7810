"""What a tournament's pages are sent. It is internal. They act by forms, and ask only to `sync`."""

from datetime import datetime

import msgspec
from django_stubs_ext import StrOrPromise

from games.sockets.messages import Message


class Row(msgspec.Struct, frozen=True):
    id: int  # the entry's
    rank: int
    #: None once the player has deleted their data, and while they are banned or must be hidden.
    name: str | None
    points: int
    wins: int
    draws: int
    losses: int
    #: The entry's state, or `playing`. An active one is `away` with no page open, or `apart`.
    status: str


class Own(msgspec.Struct, frozen=True):
    state: str
    row: Row | None
    game: str | None
    #: Another circle holds them, so they are not paired.
    is_apart: bool = False
    #: Why their latest game scored nothing.
    unscored: StrOrPromise | None = None
    is_named_by_host: bool = False


class Board(msgspec.Struct, frozen=True):
    id: str
    x: str | None
    o: str | None
    svg: str


class Overview(msgspec.Struct, frozen=True):
    name: str
    terms: StrOrPromise
    clock: str
    variant: str
    minutes: int
    public: bool
    locked: bool
    phase: str
    is_last_call: bool
    starts_at: datetime | None
    ends_at: datetime | None
    players: int
    pages: int


class Standings(Message, frozen=True):
    tournament: Overview
    rows: list[Row]
    podium: list[Row]
    own: Own | None
    boards: list[Board]
    #: The id of the one that its host is running again.
    successor: str | None
    is_host: bool
    #: By the server's clock, as it was sent.
    now: datetime | None = None


class Cancelled(Message, frozen=True):
    pass
