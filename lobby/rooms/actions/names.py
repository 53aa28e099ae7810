"""Steps that keep the names in a room apart."""

from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.models import Player
from games.models.player import PlayerQuerySet
from games.players.actions.naming import add_number
from lobby.models import Membership


def taken_by_room_mate() -> RefusalError:
    return RefusalError(
        Refusal.NAME_TAKEN,
        _("A room-mate already has that name, or one that looks like it. Choose another."),
    )


def require_unique_in_rooms(player_id: int, name: str) -> None:
    if _room_mates_named_like(player_id, name).exists():
        raise taken_by_room_mate()


def number_namesakes(newcomer_id: int) -> None:
    """A guest gains a number: the newcomer, or else the room-mates who have an account's name."""
    newcomer = Player.objects.get(pk=newcomer_id)
    namesakes = _room_mates_named_like(newcomer_id, newcomer.name)
    if newcomer.is_guest:
        if namesakes.exists():
            add_number(newcomer)
        return
    # Waiting for one who is acting could deadlock. The room's own labels tell that one apart.
    for guest in namesakes.guests().select_for_update(no_key=True, skip_locked=True):
        add_number(guest)


def _room_mates_named_like(player_id: int, name: str) -> PlayerQuerySet:
    mates = Membership.objects.beside(player_id).exclude(player=player_id).values("player")
    return Player.objects.filter(pk__in=mates).named_like(name)
