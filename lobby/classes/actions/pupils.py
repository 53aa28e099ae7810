"""A class's pupils and their cards."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import ngettext_lazy

from games.base.text import name_key
from games.models import Player
from games.players.actions.erase import erase_player
from lobby.classes import limits
from lobby.classes.actions.locks import lock_class
from lobby.classes.actions.sessions import end_sessions
from lobby.classes.queries.classes import cards_of, find_card
from lobby.codes import CARD_LENGTH, new_code
from lobby.names.actions import make_way_for_pupils, name_pupil
from lobby.names.first_names import clean_first_name, require_distinct
from lobby.rooms.limits import ROOM_MEMBERS

_TOO_MANY = ngettext_lazy(
    "That is too many: a class holds %(most)d person, with its teacher.",
    "That is too many: a class holds %(most)d people, with its teacher.",
    "most",
)


class Added(NamedTuple):
    pupils: list[Player]
    #: The names that had a card already.
    known: list[str]


@transaction.atomic
def add_pupils(teacher_id: int, code: str, texts: Sequence[str], now: datetime) -> Added:
    """The same list can be given again, with or without latecomers."""
    room = lock_class(teacher_id, code, with_members=True)
    ROOM_MEMBERS.enforce(len(texts) + 1, _TOO_MANY)
    names = list(map(clean_first_name, texts))
    require_distinct(names)
    with_cards = {card.player.name_key for card in cards_of(room)}
    new = [name for name in names if name_key(name) not in with_cards]
    ROOM_MEMBERS.enforce(room.memberships.count() + len(new), _TOO_MANY)
    limits.NEW_PUPILS.spend(teacher_id)
    pupils = [Player.objects.create(name=name, is_pupil=True) for name in new]
    for pupil in pupils:
        room.memberships.create(player=pupil, joined_at=now, card=new_code(CARD_LENGTH))
    make_way_for_pupils(room, now)
    return Added(pupils, [name for name in names if name not in new])


@transaction.atomic
def rename_pupil(teacher_id: int, code: str, pupil_id: int, text: str, now: datetime) -> None:
    room = lock_class(teacher_id, code, with_members=True)
    name_pupil(find_card(room, pupil_id).player, clean_first_name(text), now)


@transaction.atomic
def replace_card(teacher_id: int, code: str, pupil_id: int, card_seen: str) -> None:
    """Only the card that the teacher saw, or a second press would stop one just printed."""
    room = lock_class(teacher_id, code, with_members=True)
    if find_card(room, pupil_id).card == card_seen:
        own = room.memberships.filter(player=pupil_id)
        own.update(card=new_code(CARD_LENGTH))
        end_sessions(own)


@transaction.atomic
def delete_pupil(teacher_id: int, code: str, pupil_id: int, now: datetime) -> None:
    room = lock_class(teacher_id, code, with_members=True, even_archived=True)
    erase_player(find_card(room, pupil_id).player, now)
