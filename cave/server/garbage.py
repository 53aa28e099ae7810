"""When Python collects garbage, which pauses every game in the process."""

import gc
import time

from games.base.tasks import Job
from games.sockets.socket import PlayerSocket

#: A full collection takes about a thousandth of this for each open socket.
SECONDS_A_SOCKET = 0.15

_collected_at = time.monotonic()


def keep_pauses_short() -> None:
    """Leave nearly all full collections to the sweeper. Call it once the site has loaded."""
    gc.freeze()
    # Checking the lobby's pages briefly holds a few thousand objects, which should not start one.
    gc.set_threshold(10_000, 1, 1_000)


async def collect_if_due() -> None:
    """Free what closed sockets leave behind. The longer that takes, the less often it is done."""
    global _collected_at
    if time.monotonic() - _collected_at >= SECONDS_A_SOCKET * len(PlayerSocket.open_here()):
        gc.collect()
        _collected_at = time.monotonic()


JOBS: list[Job] = [(30, collect_if_due)]
