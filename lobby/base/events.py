"""Telling a player's lobby sockets, in any process, about what has been committed."""

from collections.abc import Iterable
from typing import TypedDict

from games.sockets.broadcast import publish


class LineEvent(TypedDict):
    chat: str
    id: int
    #: The line before this one in its chat, by which a socket sees that it has missed one.
    previous: int
    author: int
    encoded: str


def lobby_group(player_id: int) -> str:
    # Not the player's own group: that also holds game sockets, which know none of these events.
    return f"lobby.{player_id}"


def refresh_pages(player_ids: Iterable[int]) -> None:
    """Have these players' sockets read their state again."""
    publish(map(lobby_group, set(player_ids)), {"type": "lobby.refresh"})


def publish_line(player_ids: Iterable[int], line: LineEvent) -> None:
    publish(map(lobby_group, player_ids), {"type": "lobby.line", **line})
