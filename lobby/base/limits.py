from django.utils.translation import ngettext_lazy

from games.base.limits import MINUTE, Rate

WRONG_CODES = Rate(
    "WRONG_CODES_A_MINUTE",
    10,
    MINUTE,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d wrong code a minute.",
        "That is too fast: the limit is %(most)d wrong codes a minute.",
        "most",
    ),
)
WRONG_CODES_AN_ADDRESS = Rate("WRONG_CODES_A_MINUTE_AN_ADDRESS", 400, MINUTE, WRONG_CODES.too_fast)
