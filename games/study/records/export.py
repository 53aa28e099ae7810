"""A player's history as files that each import. One file costs only its own games."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

from django.core import signing
from django.db.models.functions import Length

from games.models import Game, Player
from games.models.game import GameQuerySet
from games.study import limits
from games.study.records.text import export_game

#: The most that a record takes besides its moves and their times, its first position and `tags`.
FRAME_BYTES = 480

#: A place in the order of games: a `created_at` in ISO format, and an id. Neither ever changes.
Cursor = tuple[str, str]


@dataclass(frozen=True)
class Span:
    """The games from `start` until just before `end`. By default, it is the whole history.

    Each part ends where the next starts, so a game is in exactly one, whatever comes or goes.
    """

    player: Player
    #: "3" is the third part of the whole, and "3.1" the first part of that.
    number: str = ""
    start: Cursor | None = None
    end: Cursor | None = None

    @classmethod
    def from_token(cls, player: Player, number: str, token: str) -> Self:
        """Raises BadSignature unless this player was given that token for that part."""
        start, end = cls(player, number)._signer.unsign_object(token)
        return cls(player, number, start and tuple(start), end and tuple(end))

    @property
    def token(self) -> str:
        """Signed, since each part has a rate of its own, and so none may be made up."""
        return self._signer.sign_object([self.start, self.end])

    @property
    def games(self) -> GameQuerySet:
        games = Game.objects.of(self.player.pk).order_by("created_at", "pk")
        if self.start:
            moment, pk = self.start
            games = games.filter(created_at__gte=moment).exclude(created_at=moment, pk__lt=pk)
        if self.end:
            moment, pk = self.end
            games = games.filter(created_at__lte=moment).exclude(created_at=moment, pk__gte=pk)
        return games

    @property
    def _signer(self) -> signing.Signer:
        return signing.Signer(salt=f"export:{self.player.pk}:{self.number}")


@dataclass
class Part:
    """A span that one import takes, and what it held when it was listed."""

    span: Span
    first_played: datetime
    last_played: datetime
    games: int = 0
    size: int = 0


def as_one_file(span: Span) -> str | None:
    """Its games, the oldest first, or None if they are more than one import takes."""
    games = span.games.with_players()[: limits.IMPORT_GAMES.most + 1]
    if len(games) > limits.IMPORT_GAMES.most:
        return None
    records, size = [], 0
    for game in games:
        records.append(export_game(game, span.player))
        size += size_in_a_file(records[-1])
        if size > limits.IMPORT_BYTES.most and len(games) > 1:
            return None
    return "\n".join(records)


def parts_of(whole: Span) -> Iterator[Part]:
    """It writes no record, so it allows each game the most bytes that it could take."""
    lengths = map(Length, ("moves", "move_times", "start"))
    rows = whole.games.values_list("created_at", "pk", *lengths, "tags")
    prefix = whole.number and f"{whole.number}."
    part, count = None, 0
    for created_at, pk, *contents in rows.iterator():
        size = most_bytes(*contents)
        if not part or (
            part.games >= limits.IMPORT_GAMES.most or part.size + size > limits.IMPORT_BYTES.most
        ):
            start = (created_at.isoformat(), pk) if part else whole.start
            if part:
                yield replace(part, span=replace(part.span, end=start))
            count += 1
            span = replace(whole, number=f"{prefix}{count}", start=start)
            part = Part(span, created_at, created_at)
        part.last_played, part.games, part.size = created_at, part.games + 1, part.size + size
    if part:
        yield part


def size_in_a_file(record: str) -> int:
    """A paste, or a Windows editor, makes each line end two bytes. A blank line follows."""
    return len(record.encode()) + record.count("\n") + 2


def most_bytes(
    moves_length: int, times_length: int, start_length: int, tags: dict[str, str]
) -> int:
    """No record of such a game is larger. Numbers make each move's three characters five.

    A time's comment, with its share of the line ends, is at most six more than is stored.
    """
    times = times_length and times_length + 2 * moves_length
    return FRAME_BYTES + moves_length * 5 // 3 + times + start_length + len(json.dumps(tags))
