from django.utils.translation import ngettext_lazy

from games.base.limits import HOUR, Limit, Rate

BLOCKS = Limit("BLOCKS", 200)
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
