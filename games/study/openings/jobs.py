from games.base.database import own_database_thread
from games.base.limits import MINUTE
from games.base.tasks import Job
from games.study.openings.site_results import count_site_results

_in_own_thread = own_database_thread("openings")


async def count_openings() -> None:
    await _in_own_thread(count_site_results)


JOBS: list[Job] = [(10 * MINUTE, count_openings)]
