from django.utils.translation import ngettext_lazy

from games.base.limits import CLASSROOM, ConcurrencyLimit, Quota, Rate
from games.base.refusals import Refusal

SOCKETS = Quota(
    "SOCKETS",
    20,
    ngettext_lazy(
        "You have %(most)d connection open, which is the limit. Close some tabs.",
        "You have %(most)d connections open, which is the limit. Close some tabs.",
        "most",
    ),
)
#: Of those that SOCKETS does not count: with no player, or waiting for a review.
SPECTATORS = ConcurrencyLimit(
    "ONLOOKER_SOCKETS",
    10 * CLASSROOM,
    ngettext_lazy(
        "Your network is watching on %(most)d page, which is the limit. Close some tabs.",
        "Your network is watching on %(most)d pages, which is the limit. Close some tabs.",
        "most",
    ),
)
MESSAGE_BYTES = Quota(
    "MESSAGE_BYTES",
    4096,
    ngettext_lazy(
        "That message is over the limit of %(most)d byte.",
        "That message is over the limit of %(most)d bytes.",
        "most",
    ),
    Refusal.TOO_LARGE,
)
#: Each socket counts its own, since a visit to the cache for every move would cost too much.
MESSAGES = Rate(
    "MESSAGES_A_SECOND",
    20,
    1,
    ngettext_lazy(
        "Slow down: the limit is %(most)d message a second.",
        "Slow down: the limit is %(most)d messages a second.",
        "most",
    ),
)
