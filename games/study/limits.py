from django.utils.translation import ngettext_lazy

from games.base.limits import MINUTE, Limit, Quota, Rate
from games.base.refusals import Refusal
from games.play.search_pool import COMPUTER_IS_BUSY

IMPORT_BYTES = Limit("IMPORT_BYTES", 1024 * 1024)
IMPORT_GAMES = Limit("IMPORT_GAMES", 1000)
QUEUED_REVIEWS = Quota("QUEUED_REVIEWS", 100, COMPUTER_IS_BUSY, Refusal.COMPUTER_BUSY)
BACKGROUND_REVIEWS = Quota("BACKGROUND_REVIEWS", 2000, COMPUTER_IS_BUSY, Refusal.COMPUTER_BUSY)
LONG_THINKS = Limit("LONG_THINKS", 2)
#: With the longest position and line beside them, a link stays under a chat message's 2,000.
LINK_CHARACTERS = Limit("LINK_CHARACTERS", 1400)
IMPORTS = Rate(
    "IMPORTS_A_MINUTE",
    10,
    MINUTE,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d import a minute.",
        "That is too fast: the limit is %(most)d imports a minute.",
        "most",
    ),
)
PICTURES = Rate(
    "PICTURES_A_MINUTE",
    120,
    MINUTE,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d picture a minute.",
        "That is too fast: the limit is %(most)d pictures a minute.",
        "most",
    ),
)
ANALYSES = Rate(
    "ANALYSES_A_MINUTE",
    300,
    MINUTE,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d analysis a minute.",
        "That is too fast: the limit is %(most)d analyses a minute.",
        "most",
    ),
)
LONG_ANALYSES = Rate(
    "LONG_THINKS_A_MINUTE",
    6,
    MINUTE,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d longer think a minute.",
        "That is too fast: the limit is %(most)d longer thinks a minute.",
        "most",
    ),
)
REVIEWS = Rate(
    "REVIEWS_A_MINUTE",
    20,
    MINUTE,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d review a minute.",
        "That is too fast: the limit is %(most)d reviews a minute.",
        "most",
    ),
)
