from django.utils.translation import ngettext_lazy

from games.base.limits import MINUTE, Quota, Rate

OPEN_CHALLENGES = Quota(
    "OPEN_CHALLENGES",
    5,
    ngettext_lazy(
        "You have %(most)d challenge open, which is the limit. Cancel it first.",
        "You have %(most)d challenges open, which is the limit. Cancel one first.",
        "most",
    ),
)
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
