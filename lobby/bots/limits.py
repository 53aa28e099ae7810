from django.utils.translation import ngettext_lazy

from games.base.limits import HOUR, MINUTE, Quota, Rate

BOTS = Quota(
    "BOTS",
    3,
    ngettext_lazy(
        "You have %(most)d bot, which is the limit. Delete it to make another.",
        "You have %(most)d bots, which is the limit. Delete one to make another.",
        "most",
    ),
)
NEW_BOTS = Rate(
    "NEW_BOTS_AN_HOUR",
    10,
    HOUR,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d new bot an hour.",
        "That is too fast: the limit is %(most)d new bots an hour.",
        "most",
    ),
)
TOKEN_REQUESTS = Rate(
    "TOKEN_REQUESTS_A_MINUTE",
    30,
    MINUTE,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d request for a token a minute.",
        "That is too fast: the limit is %(most)d requests for a token a minute.",
        "most",
    ),
)
