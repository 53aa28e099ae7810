"""Chat lines, read for many pages at once."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Max, Q, QuerySet

from lobby.models import ChatLine
from lobby.protocol import Person


class Author(NamedTuple):
    chat: str
    id: int
    name: str
    banned: bool


def read_newest_lines(chats: set[str]) -> tuple[dict[str, int], defaultdict[str, list[Author]]]:
    """Each chat's newest line, and all who have a line in it."""
    newest: dict[str, int] = {}
    authors = defaultdict(list)
    rows = lines_in(chats).values_list("room", "game", "author", "author__name", "author__banned")
    for room, game, author_id, name, banned, last in rows.annotate(Max("pk")) if chats else ():
        chat = room or game
        newest[chat] = max(last, newest.get(chat, 0))
        authors[chat].append(Author(chat, author_id, name, banned))
    return newest, authors


def lines_in(chats: Iterable[str]) -> QuerySet[ChatLine]:
    return ChatLine.objects.filter(Q(room__among=chats) | Q(game__among=chats))


def author_in_game(line: ChatLine) -> Person:
    """Under the name on their seat."""
    assert line.game
    names = (line.game.tags.get(side.name) for side in line.game.seats_of(line.author_id))
    return Person(line.author_id, next(names, None) or line.author.name)
