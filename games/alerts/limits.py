from django.utils.translation import ngettext_lazy

from games.base.limits import MINUTE, Quota, Rate

PUSH_DEVICES = Quota(
    "PUSH_DEVICES",
    20,
    ngettext_lazy(
        "You get notifications on %(most)d device, which is the limit. Turn them off there first.",
        "You get notifications on %(most)d devices, which is the limit. "
        "Turn them off on one first.",
        "most",
    ),
)
PUSH_CHANGES = Rate(
    "PUSH_CHANGES_A_MINUTE",
    30,
    MINUTE,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d change to notifications a minute.",
        "That is too fast: the limit is %(most)d changes to notifications a minute.",
        "most",
    ),
)
