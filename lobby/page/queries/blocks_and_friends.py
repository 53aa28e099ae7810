"""What players have said of each other: mutes, blocks and friendships."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Case, Q, Value, When

from games.models import Block
from lobby.models import Friendship
from lobby.protocol import BlockView, FriendView, Person

_Standing = Friendship.Standing


class Ties(NamedTuple):
    """Blocks and friendships, each by player."""

    blocks: defaultdict[int, list[BlockView]]
    blocked_by: defaultdict[int, set[int]]
    friends: defaultdict[int, list[FriendView]]


def read_ties(ids: set[int]) -> Ties:
    """Read blocks and friendships in one query, since every page's check asks."""
    blocks = Block.objects.filter(Q(player__among=ids) | Q(target__among=ids))
    friendships = Friendship.objects.of(*ids).filter(asker__banned=False, asked__banned=False)
    askers = Case(
        When(agreed_at=None, then=Value(_Standing.ASKED)), default=Value(_Standing.FRIEND)
    )
    rows = blocks.values_list(
        "pk", "player", "player__name", "target", "target__name", "target__owner", "kind"
    ).union(
        friendships.values_list(
            "pk", "asker", "asker__name", "asked", "asked__name", "asked__owner", askers
        ),
        all=True,
    )
    ties = Ties(defaultdict(list), defaultdict(set), defaultdict(list))
    for _pk, by, by_name, target, target_name, owner, kind in sorted(rows):
        if kind in Block.Kind.values:
            ties.blocks[by].append(BlockView(Person(target, target_name, bool(owner)), kind))
        else:
            theirs = _Standing.ASKING if kind == _Standing.ASKED else kind
            ties.friends[by].append(FriendView(Person(target, target_name), kind))
            ties.friends[target].append(FriendView(Person(by, by_name), theirs))
        if kind == Block.Kind.BLOCK:
            ties.blocked_by[target].add(by)
    return ties
