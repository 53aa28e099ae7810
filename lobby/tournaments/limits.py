from django.utils.translation import ngettext_lazy

from games.base.limits import HOUR, MINUTE, Limit, Rate
from lobby.rooms.limits import ROOM_CHANGES

TOURNAMENTS = Limit("TOURNAMENTS", 10)
PLAYERS = Limit("TOURNAMENT_PLAYERS", 1000)
NEW_TOURNAMENTS = Rate(
    "NEW_TOURNAMENTS_AN_HOUR",
    20,
    HOUR,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d new tournament an hour.",
        "That is too fast: the limit is %(most)d new tournaments an hour.",
        "most",
    ),
)
CHANGES = Rate("TOURNAMENT_CHANGES_A_MINUTE", 60, MINUTE, ROOM_CHANGES.too_fast)
