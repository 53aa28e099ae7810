from django.utils.translation import ngettext_lazy

from games.base.limits import MINUTE, Quota, Rate

NEW_GAMES = Rate(
    "NEW_GAMES_A_MINUTE",
    30,
    MINUTE,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d new game a minute.",
        "That is too fast: the limit is %(most)d new games a minute.",
        "most",
    ),
)
GAME_UPLOADS = Rate(
    "GAME_UPLOADS_A_MINUTE",
    120,
    MINUTE,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d upload a minute.",
        "That is too fast: the limit is %(most)d uploads a minute.",
        "most",
    ),
)
STORED_GAMES = Quota(
    "STORED_GAMES",
    20_000,
    ngettext_lazy(
        "Your history has no room for that: the limit is %(most)d game, besides online "
        "ones. Export your games, then delete some.",
        "Your history has no room for that: the limit is %(most)d games, besides online "
        "ones. Export your games, then delete some.",
        "most",
    ),
)
DAYS_GAMES = Quota(
    "DAYS_GAMES",
    20,
    ngettext_lazy(
        "%(name)s already has %(most)d game with days per move, which is the limit.",
        "%(name)s already has %(most)d games with days per move, which is the limit.",
        "most",
    ),
)
