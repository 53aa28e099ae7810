"""What a host calls a player: their `Alias` with that host, or else their own name.

Entries and games hold copies, which `lobby.names.actions` keeps up until a tournament is over.
"""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from django.db.models import (
    BooleanField,
    Exists,
    ExpressionWrapper,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
)
from django.db.models.functions import Coalesce

from games.base.lookalikes import skeleton
from games.models import Player
from lobby.models import Alias, Entry, Membership, Tournament
from lobby.models.chat import MembershipQuerySet
from lobby.presence.queries.circles import hidden_entries


def _alias_with(host: str) -> QuerySet[Alias]:
    return Alias.objects.filter(host=OuterRef(host), player=OuterRef("player"))


#: Of a membership, or a removal from a room.
MEMBER_NAME = Coalesce(Subquery(_alias_with("room__host").values("name")), "player__name")
HAS_ALIAS = Exists(_alias_with("room__host"))
#: Of an entry.
IS_NAMED_BY_HOST = Exists(_alias_with("tournament__host").filter(is_given=True))
#: Of a player: one of their hosts has any. It spares the lobby its queries for all the others.
MAY_KNOW_ALIASES = ExpressionWrapper(
    Exists(
        Membership.objects.filter(player=OuterRef("pk"), room__host__member_aliases__isnull=False)
    )
    | Exists(
        Entry.objects.filter(player=OuterRef("pk"), tournament__host__member_aliases__isnull=False)
    ),
    BooleanField(),
)


@dataclass(frozen=True)
class Roll:
    """The people in a host's rooms and unfinished tournaments. No two have names alike.

    A tournament with no host has a roll of its own. Pupils are on none: two classes may each have
    a Sam, and an outsider must not find that out by trying the name.
    """

    host_id: int | None
    tournament_id: str | None = None

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        return cls(tournament.host_id) if tournament.host_id else cls(None, tournament.pk)

    def memberships(self) -> MembershipQuerySet:
        return Membership.objects.filter(room__host=self.host_id or 0)

    def entries(self, now: datetime) -> QuerySet[Entry]:
        own = Q(host=self.host_id) if self.host_id else Q(pk=self.tournament_id)
        return Entry.objects.filter(tournament__in=Tournament.objects.unfinished(now).filter(own))

    def alias_of(self, player: Player) -> Alias | None:
        return Alias.objects.filter(host=self.host_id or 0, player=player).first()

    def has_named(self, player: Player) -> bool:
        """Whether only the host can change their name."""
        alias = self.alias_of(player)
        return player.is_pupil or bool(alias and alias.is_given and player.pk != self.host_id)

    def name_of(self, player: Player, now: datetime) -> str:
        if self.host_id:
            return (self.alias_of(player) or player).name
        return (self.entries(now).filter(player=player).first() or player).name

    def names(self, now: datetime) -> list[tuple[int | None, str]]:
        """Each player's id and name."""
        members = self.memberships().filter(card=None).values_list("player", MEMBER_NAME)
        entrants = self.entries(now).exclude(player__is_pupil=True).values_list("player", "name")
        return list(entrants.union(members))

    def taken_for(self, player: Player, now: datetime) -> Callable[[str], bool]:
        """A test of whether a name looks like someone else's."""
        in_class = self.memberships().beside(player.pk).with_cards()
        on_roll = [] if player.is_pupil else self.names(now)
        names = [*on_roll, *in_class.values_list("player", "player__name")]
        others = {skeleton(name) for pk, name in names if pk != player.pk}
        is_public = self.entries(now).filter(player=player, tournament__public=True).exists()

        def is_taken(name: str) -> bool:
            if skeleton(name) in others:
                return True
            if not is_public or name == player.name:
                return False
            # In front of strangers, nobody may pass for an account.
            return Player.objects.accounts_named_like(name).exclude(pk=player.pk).exists()

        return is_taken


def rolls_of(player_id: int, now: datetime) -> set[Roll]:
    hosts = Membership.objects.filter(player=player_id).values_list("room__host", flat=True)
    entered = Tournament.objects.unfinished(now).filter(entries__player=player_id)
    return {*map(Roll, hosts), *map(Roll.of, entered)}


def aliases_known_to(
    viewer_ids: Collection[int], now: datetime
) -> defaultdict[int, dict[int, str]]:
    """By viewer, the aliases of all who share a room or private tournament with them."""
    known: defaultdict[int, dict[int, str]] = defaultdict(dict)
    if not viewer_ids:
        return known

    def beside(places: QuerySet[Any], group: str) -> QuerySet[Any, Any]:
        is_viewer = Q(player__among=viewer_ids)
        shared = places.filter(**{f"{group}__in": places.filter(is_viewer).values(group)})
        alias = _alias_with(f"{group}__host")
        needed = shared.filter(is_viewer | Exists(alias))
        return needed.values_list(group, "player", Subquery(alias.values("name")))

    rooms = beside(Membership.objects.all(), "room")
    rows = sorted(rooms.union(beside(hidden_entries(now), "tournament"), all=True))
    in_group: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for group, player_id, alias in rows:
        if alias:
            in_group[group][player_id] = alias
    for group, player_id, _alias in rows:
        if player_id in viewer_ids:
            known[player_id] |= in_group[group]
    return known


def aliases_between(one: int, other: int, now: datetime) -> dict[int, str]:
    """The alias by which each of two players knows the other."""
    known = aliases_known_to([one, other], now)
    pairs = (one, other), (other, one)
    return {player: known[viewer][player] for viewer, player in pairs if player in known[viewer]}


def given_names(player_ids: Collection[int], now: datetime) -> defaultdict[int, list[str]]:
    """The names that hosts have given each of these players, and that they go by now."""
    given = Alias.objects.filter(is_in_use(now), player__among=player_ids, is_given=True)
    found = defaultdict(list)
    for player_id, name in given.order_by("pk").values_list("player", "name") if player_ids else ():
        found[player_id].append(name)
    return found


def is_in_use(now: datetime) -> Q:
    """Of an alias."""
    player, host = OuterRef("player"), OuterRef("host")
    unfinished = Q(tournament__ends_at=None) | Q(tournament__ends_at__gt=now)
    rooms = Membership.objects.filter(player=player, room__host=host)
    entries = Entry.objects.filter(unfinished, player=player, tournament__host=host)
    return Q(Exists(rooms)) | Q(Exists(entries))
