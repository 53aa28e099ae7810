"""Steps that keep the names in a room apart."""

from games.models import Player
from games.players.actions.naming import add_number
from lobby.models import Membership
from lobby.names.queries import HAS_ALIAS


def number_namesakes(newcomer_id: int) -> None:
    """A guest gains a number: the newcomer, or else the room-mates who have an account's name."""
    newcomer = Player.objects.get(pk=newcomer_id)
    under_own_names = Membership.objects.exclude(HAS_ALIAS)
    rooms = under_own_names.filter(player=newcomer_id).values("room")
    mates = under_own_names.filter(room__in=rooms).exclude(player=newcomer_id)
    namesakes = Player.objects.filter(pk__in=mates.values("player")).named_like(newcomer.name)
    if newcomer.is_guest:
        if namesakes.exists():
            add_number(newcomer)
        return
    # Waiting for one who is acting could deadlock. Then it is the account that gains an alias.
    for guest in namesakes.guests().select_for_update(no_key=True, skip_locked=True):
        add_number(guest)
