from django.utils.translation import ngettext_lazy

from games.base.limits import HOUR, Quota, Rate
from games.base.refusals import Refusal

CLASSES = Quota(
    "CLASSES",
    20,
    ngettext_lazy(
        "You have %(most)d class, which is the limit. Delete it.",
        "You have %(most)d classes, which is the limit. Delete one.",
        "most",
    ),
)
CLASS_TOURNAMENTS = Quota(
    "CLASS_TOURNAMENTS",
    500,
    ngettext_lazy(
        "This class has had %(most)d tournament, which is the limit.",
        "This class has had %(most)d tournaments, which is the limit.",
        "most",
    ),
)
NEW_PUPILS = Rate(
    "PUPIL_LISTS_AN_HOUR",
    60,
    HOUR,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d list of pupils an hour.",
        "That is too fast: the limit is %(most)d lists of pupils an hour.",
        "most",
    ),
)
REGISTER_CHARACTERS = Quota(
    "REGISTER_CHARACTERS",
    20_000,
    ngettext_lazy(
        "That is too long: the limit is %(most)d character. Paste only the first names.",
        "That is too long: the limit is %(most)d characters. Paste only the first names.",
        "most",
    ),
    Refusal.TOO_LARGE,
)
