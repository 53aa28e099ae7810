from django.utils.translation import ngettext_lazy

from games.base.limits import MINUTE, Limit, Rate

OPEN_CHALLENGES = Limit("OPEN_CHALLENGES", 5)
CHALLENGES = Rate(
    "CHALLENGES_A_MINUTE",
    20,
    MINUTE,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d challenge a minute.",
        "That is too fast: the limit is %(most)d challenges a minute.",
        "most",
    ),
)
