import asyncio

from games.base import tasks
from games.study.reviews import jobs

#: The answer for a review that has not begun, and has none ahead of it.
NEXT = {"ahead": 0, "done": 0}


async def work_through_reviews():
    await jobs.start_reviews()
    while tasks.running:
        await asyncio.wait(tasks.running)
