"""A class's pupils and their cards."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.base.refusals import Refusal, RefusalError
from games.base.text import name_key
from games.models import Player
from games.models.player import LONGEST_NAME
from games.players.actions.erase import erase_player
from games.players.names import tidy_name
from lobby.classes import limits
from lobby.classes.actions.locks import lock_class
from lobby.classes.actions.sessions import end_sessions
from lobby.classes.queries.classes import cards_of, find_card
from lobby.codes import CARD_LENGTH, new_code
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
    room = lock_class(teacher_id, code)
    ROOM_MEMBERS.enforce(len(texts) + 1, _TOO_MANY)
    names = _distinct(list(map(_clean_name, texts)))
    with_cards = {card.player.name_key for card in cards_of(room)}
    new = [name for name in names if name_key(name) not in with_cards]
    ROOM_MEMBERS.enforce(room.memberships.count() + len(new), _TOO_MANY)
    limits.NEW_PUPILS.spend(teacher_id)
    pupils = [Player.objects.create(name=name, is_pupil=True) for name in new]
    for pupil in pupils:
        room.memberships.create(player=pupil, joined_at=now, card=new_code(CARD_LENGTH))
    return Added(pupils, [name for name in names if name not in new])


@transaction.atomic
def rename_pupil(teacher_id: int, code: str, pupil_id: int, text: str, now: datetime) -> None:
    room, name = lock_class(teacher_id, code, with_members=True), _clean_name(text)
    pupil = find_card(room, pupil_id).player
    _distinct([*(card.player.name for card in cards_of(room).exclude(player=pupil)), name])
    pupil.name = name
    pupil.save()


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


def _clean_name(text: str) -> str:
    """No filter, since it would refuse some real names, and only the class reads them."""
    try:
        return tidy_name(text, 1, LONGEST_NAME)
    except RefusalError as error:
        message = _("“%(name)s”: %(problem)s")
        shown = "".join(filter(str.isprintable, text))[: 2 * LONGEST_NAME]
        raise RefusalError(error.kind, message, name=shown, problem=error.message) from None


def _distinct(names: list[str]) -> list[str]:
    seen = set()
    for name in names:
        if name_key(name) in seen:
            message = _("Two pupils would be called %(name)s. Add an initial to one of them.")
            raise RefusalError(Refusal.NAME_TAKEN, message, name=name)
        seen.add(name_key(name))
    return names
