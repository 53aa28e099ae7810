"""What circles change in a page's state. It costs no query for a page that none concerns."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Protocol, cast

from msgspec.structs import replace

from games.models.player import ANONYMOUS
from lobby.chat.queries import Author
from lobby.models import Entry, Friendship, Tournament
from lobby.presence.queries.circles import Circles, circles_of, is_kept_from, may_meet
from lobby.presence.queries.hiding import hidden_among
from lobby.presence.queries.roster import Viewpoint
from lobby.protocol import Person, RoomView, State


class Page(Protocol):
    state: State
    absent_authors: frozenset[Author]
    silenced: frozenset[int]
    viewpoint: Viewpoint


def apply_circles(pages: Collection[Page], now: datetime) -> None:
    """Hide names from those outside a circle, and keep outsiders' words from those inside."""
    sights = {(page.state.me.id, one.id) for page in pages for one in _approached(page.state)}
    inside = [page for page in pages if page.viewpoint.circles]
    ids = {player_id for sight in sights for player_id in sight}
    ids |= {one for page in inside for one in _from_elsewhere(page)}
    for state in (page.state for page in pages):
        ids.update(one for room in state.rooms for one in _told_of(room, state.me.id))
    circles = circles_of(ids, now)
    hidden = hidden_among(sights, circles)
    entries = _entries_of({page.state.me.id for page in inside}, now)
    holding = {one for page in inside for one in page.state.private_tournaments}
    hosts = dict(Tournament.objects.filter(pk__among=holding).values_list("pk", "host"))
    for page in pages:
        if unnamed := {player for viewer, player in hidden if viewer == page.state.me.id}:
            page.state = _without_names(page.state, unnamed)
        if page.state.rooms:
            me, rooms = page.state.me.id, page.state.rooms
            page.state = replace(
                page.state, rooms=[_with_who_is_apart(one, me, circles) for one in rooms]
            )
    for page in inside:
        own, state = page.viewpoint.circles, page.state
        unsure = _from_elsewhere(page) - {hosts.get(one) for one in own}
        outsiders = {
            chat: {one for one in people & unsure if not may_meet(own, circles[one])}
            for chat, people in _people_by_chat(page).items()
        }
        page.silenced = page.silenced.union(*outsiders.values())
        page.state = replace(
            state,
            withheld_chats=[chat for chat, people in outsiders.items() if people],
            unpaired_in=[one for one in entries[state.me.id] if is_kept_from(one, own)],
        )


def _approached(state: State) -> list[Person]:
    """Those who are in a state by its player's act alone."""
    return [
        *(block.player for block in state.blocks),
        *(one.player for one in state.friends if one.standing == Friendship.Standing.ASKED),
        *(one.other for one in state.challenges if one.other and not one.incoming),
    ]


def _without_names(state: State, hidden: set[int]) -> State:
    def shown(person: Person) -> Person:
        # Left lazy, to be worded in each page's language as it is sent.
        return Person(person.id, cast(str, ANONYMOUS)) if person.id in hidden else person

    return replace(
        state,
        blocks=[replace(one, player=shown(one.player)) for one in state.blocks],
        friends=[replace(one, player=shown(one.player)) for one in state.friends],
        challenges=[replace(one, other=one.other and shown(one.other)) for one in state.challenges],
    )


def _people_by_chat(page: Page) -> dict[str, set[int]]:
    chats = {room.code: {member.id for member in room.members} for room in page.state.rooms}
    if game := page.state.game_chat:
        chats[game.game] = {game.opponent.id}
    for author in page.absent_authors:
        chats[author.chat].add(author.id)
    return chats


def _from_elsewhere(page: Page) -> set[int]:
    """Those in a page's chats who are in the chat of none of its own circles."""
    chats = _people_by_chat(page)
    everyone = {one for people in chats.values() for one in people}
    return everyone.difference(*(chats.get(one, ()) for one in page.viewpoint.circles))


def _with_who_is_apart(room: RoomView, me: int, circles: defaultdict[int, Circles]) -> RoomView:
    return replace(room, apart=[one for one in _told_of(room, me) if room.code not in circles[one]])


def _told_of(room: RoomView, me: int) -> list[int]:
    manager = None if room.name else room.host  # a class is not managed in the lobby
    return [one.id for one in room.members if room.closed and me in (manager, one.id)]


def _entries_of(player_ids: set[int], now: datetime) -> defaultdict[int, list[str]]:
    """The running tournaments in which each expects games."""
    active = Entry.objects.filter(player__among=player_ids, state=Entry.State.ACTIVE)
    running = active.filter(tournament__in=Tournament.objects.running(now)).order_by("pk")
    found = defaultdict(list)
    for player_id, tournament_id in running.values_list("player", "tournament"):
        found[player_id].append(tournament_id)
    return found
