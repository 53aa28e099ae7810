import itertools

from games.base.tasks import Job, in_batches
from games.sockets.messages import Beat
from lobby.page.consumers import LobbyConsumer
from lobby.page.feed import feed

#: Each page is checked, and sent a beat, this often.
CHECK_SECONDS = 4
#: Pages take turns in this many shares, because all at once would hold up moves.
SHARES = 8
_shares = itertools.cycle(range(SHARES))


async def send_rosters() -> None:
    """One list a second, however many came and went: a list for each join would be quadratic."""
    if pages := [page for page in LobbyConsumer.pages_here() if page.shows_roster]:
        await feed().read_who_is_online()
        await feed().send_rosters(*pages)


async def check_pages() -> None:
    """Show a share of the pages that their links are alive, and repair any lost broadcast."""
    share, text = next(_shares), Beat().encode()
    pages = [page for page in LobbyConsumer.pages_here() if page.viewer.player_id % SHARES == share]
    for batch in in_batches(pages):
        for page in batch:
            await page.send(text)
        await feed().refresh(*batch)


JOBS: list[Job] = [(1, send_rosters), (CHECK_SECONDS / SHARES, check_pages)]
