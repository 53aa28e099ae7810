from django.utils.translation import ngettext_lazy

from games.base.limits import HOUR, Limit, Rate

FRIENDS = Limit("FRIENDS", 100)
FRIEND_REQUESTS = Limit("FRIEND_REQUESTS", 60)
NEW_FRIENDS = Rate(
    "FRIEND_REQUESTS_AN_HOUR",
    60,
    HOUR,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d friend request an hour.",
        "That is too fast: the limit is %(most)d friend requests an hour.",
        "most",
    ),
)
