from django.utils.translation import ngettext_lazy

from games.base.limits import HOUR, Quota, Rate

#: They are all part of a page's state, which must stay small.
BLOCKS = Quota(
    "BLOCKS",
    200,
    ngettext_lazy(
        "You have muted or blocked %(most)d player, which is the limit.",
        "You have muted or blocked %(most)d players, which is the limit.",
        "most",
    ),
)
REPORTS = Rate(
    "REPORTS_AN_HOUR",
    10,
    HOUR,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d report an hour.",
        "That is too fast: the limit is %(most)d reports an hour.",
        "most",
    ),
)
