"""The one rule for who may learn of a player. Other apps ask through `games.players.meeting`."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet

from games.models import Game
from lobby.models import (
    Challenge,
    ChatLine,
    Entry,
    Friendship,
    Membership,
    Removal,
)
from lobby.presence.queries.circles import Circles, circles_of, may_meet

#: A viewer, who is None with no player, and a player whom they might be shown.
Sight = tuple[int | None, int]
#: Not so if a host made a place a circle while another held its player. See `impose_circle`.
IS_CHOSEN = Q(precedence__gt=0)


def hidden_among(sights: Collection[Sight], circles: Mapping[int, Circles]) -> set[Sight]:
    """Those in which the viewer must not learn that the player exists, let alone their name.

    A player in a circle is hidden from all but those who share it, and those to whom they have
    made themselves known. Nothing that only the viewer did counts, such as a mute or a request.
    A pupil is known only to those who are in their class now.
    """
    apart = {
        (viewer, player)
        for viewer, player in sights
        if circles[player] and not (viewer and may_meet(circles[viewer], circles[player]))
    }
    viewers = {viewer for viewer, _player in apart if viewer}
    if not viewers:
        return apart
    return apart - _acquainted(viewers, {player for _viewer, player in apart})


def hidden_from(viewer_id: int | None, player_ids: Collection[int], now: datetime) -> set[int]:
    circles = circles_of({*player_ids, viewer_id} if viewer_id else player_ids, now)
    hidden = hidden_among([(viewer_id, player_id) for player_id in player_ids], circles)
    return {player_id for _viewer, player_id in hidden}


def _acquainted(viewers: set[int], players: set[int]) -> set[Sight]:
    """In one query, since every page's check may ask."""

    def sights(rows: QuerySet[Any], viewer: str, player: str) -> QuerySet[Any, Sight]:
        among = {f"{viewer}__among": viewers, f"{player}__among": players}
        if rows.model is not Membership:
            rows = rows.filter(**{f"{player}__is_pupil": False})
        return rows.filter(**among).order_by().values_list(viewer, player)

    private = Entry.objects.filter(IS_CHOSEN, tournament__public=False)
    first, *others = [
        sights(Game.objects.all(), "x", "o"),
        sights(Game.objects.all(), "o", "x"),
        sights(Friendship.objects.all(), "asked", "asker"),
        sights(Friendship.objects.agreed(), "asker", "asked"),
        sights(Challenge.objects.all(), "opponent", "challenger"),
        sights(Membership.objects.all(), "room__memberships__player", "player"),
        sights(Removal.objects.all(), "room__host", "player"),
        sights(ChatLine.objects.all(), "room__memberships__player", "author"),
        sights(private, "tournament__host", "player"),
        sights(private, "tournament__entries__player", "player"),
    ]
    return set(first.union(*others))
