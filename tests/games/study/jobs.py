import asyncio

from games.base import tasks
from games.study.reviews import jobs


async def work_through_reviews():
    await jobs.start_reviews()
    await asyncio.gather(*tasks.running)
