from datetime import datetime

from django.http import HttpRequest
from django.utils import timezone

from games.training.puzzles.days import at_offset

#: Minutes ahead of UTC. `training/time-zone.js` sets it.
COOKIE = "utc_offset"


def local_now(request: HttpRequest) -> datetime:
    """The time in the browser's zone, or in UTC until that is known."""
    try:
        minutes = int(request.COOKIES.get(COOKIE, 0))
    except ValueError:
        minutes = 0
    return at_offset(timezone.now(), minutes)
