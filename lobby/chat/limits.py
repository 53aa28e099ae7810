from django.utils.translation import ngettext_lazy

from games.base.limits import Limit, Rate

CHAT_CHARACTERS = Limit("CHAT_CHARACTERS", 200)
ROOM_MESSAGES = Limit("ROOM_MESSAGES", 100)
CHAT_MESSAGES = Rate(
    "CHAT_MESSAGES_IN_10_SECONDS",
    5,
    10,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d message in 10 seconds.",
        "That is too fast: the limit is %(most)d messages in 10 seconds.",
        "most",
    ),
)
