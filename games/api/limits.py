from django.http import HttpRequest
from django.utils.translation import ngettext_lazy

from games.base.ip_addresses import address_of
from games.base.limits import CLASSROOM, MINUTE, Rate
from games.models import Player
from games.players.identity import current_player

#: Scripts keep no cookies, so a class's are known only by their address. With a share each, one
#: script's streams could take a whole core.
SHARES_FOR_SCRIPTS = 10

REQUESTS = Rate(
    "API_REQUESTS_A_MINUTE",
    60,
    MINUTE,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d request a minute.",
        "That is too fast: the limit is %(most)d requests a minute.",
        "most",
    ),
)
STREAMS = Rate(
    "API_STREAMS_A_MINUTE",
    20,
    MINUTE,
    ngettext_lazy(
        "That is too fast: the limit is %(most)d list of games a minute.",
        "That is too fast: the limit is %(most)d lists of games a minute.",
        "most",
    ),
)


def admit(request: HttpRequest, rate: Rate = REQUESTS) -> Player | None:
    """Count a request, and return its visitor's Player. Raises RefusalError past the rate."""
    if viewer := current_player(request):
        rate.spend(viewer.pk)
    else:
        rate.spend(f"scripts:{address_of(request)}", people=SHARES_FOR_SCRIPTS)
    rate.spend(address_of(request), people=CLASSROOM)
    return viewer
