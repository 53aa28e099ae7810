from django.utils.translation import ngettext_lazy

from games.base.limits import MINUTE, Limit, Quota, Rate

ROOM_MEMBERS = Quota(
    "ROOM_MEMBERS",
    50,
    ngettext_lazy(
        "That room is full: the limit is %(most)d person.",
        "That room is full: the limit is %(most)d people.",
        "most",
    ),
)
ROOMS = Quota(
    "ROOMS",
    5,
    ngettext_lazy(
        "You are in %(most)d room, which is the limit. Leave it.",
        "You are in %(most)d rooms, which is the limit. Leave one.",
        "most",
    ),
)
REMOVALS = Limit("REMOVALS", 100)
REPORTABLE_MESSAGES = Limit("REPORTABLE_MESSAGES", 1000)
PAST_ROOMS = Limit("PAST_ROOMS", 100)
NEW_ROOMS = Rate(
    "NEW_ROOMS_A_MINUTE",
    5,
    MINUTE,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d new room a minute.",
        "That is too fast: the limit is %(most)d new rooms a minute.",
        "most",
    ),
)
ROOM_CHANGES = Rate(
    "ROOM_CHANGES_A_MINUTE",
    60,
    MINUTE,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d change a minute.",
        "That is too fast: the limit is %(most)d changes a minute.",
        "most",
    ),
)
