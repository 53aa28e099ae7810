from django.utils.translation import ngettext_lazy

from games.base.limits import HOUR, MINUTE, Quota, Rate
from lobby.rooms.limits import ROOM_CHANGES

TOURNAMENTS = Quota(
    "TOURNAMENTS",
    10,
    ngettext_lazy(
        "You are hosting %(most)d tournament, which is the limit. End or cancel it.",
        "You are hosting %(most)d tournaments, which is the limit. End or cancel one.",
        "most",
    ),
)
PLAYERS = Quota(
    "TOURNAMENT_PLAYERS",
    1000,
    ngettext_lazy(
        "The tournament is full: the limit is %(most)d player.",
        "The tournament is full: the limit is %(most)d players.",
        "most",
    ),
)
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
