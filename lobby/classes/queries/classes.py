"""A player's classes, and a class's cards."""

from django.db.models import Count, QuerySet
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.models import Player
from lobby.models import Membership, Room


def classes_of(player: Player | None) -> QuerySet[Room]:
    joined = player.memberships.values("room") if player else []
    own = Room.objects.classes().filter(pk__in=joined)
    return own.annotate(pupils=Count("memberships__card")).order_by("archived", "name")


def cards_of(room: Room) -> QuerySet[Membership]:
    return room.memberships.with_cards().select_related("player").order_by("player__name_key")


def find_card(room: Room, player_id: int) -> Membership:
    if card := cards_of(room).filter(player=player_id).first():
        return card
    raise RefusalError(Refusal.NOT_FOUND, _("That pupil is no longer in the class."))
