import asyncio

import pytest

from games.base.tasks import BATCH_SIZE
from games.sockets.batches import Batched

pytestmark = pytest.mark.django_db(transaction=True)


async def test_callers_who_wait_together_share_a_call_and_get_their_own_answers():
    sizes = []

    @Batched
    def doubled(numbers):
        sizes.append(len(numbers))
        return [2 * number for number in numbers]

    crowd = range(BATCH_SIZE + 7)
    assert await asyncio.gather(*map(doubled, crowd)) == [2 * number for number in crowd]
    assert await doubled(5) == 10
    assert sizes == [BATCH_SIZE, 7, 1]


async def test_a_refusal_is_one_callers_and_a_failure_is_one_batchs():
    @Batched
    def inverse(numbers):
        return [ValueError() if number < 0 else 1 / number for number in numbers]

    async def kinds(*numbers):
        answers = await asyncio.gather(*map(inverse, numbers), return_exceptions=True)
        return [type(answer) for answer in answers]

    assert await kinds(0, 2) == [ZeroDivisionError, ZeroDivisionError]
    assert await kinds(-1, 2) == [ValueError, float]


async def test_a_caller_who_gives_up_costs_the_others_nothing():
    same = Batched(list)
    gone, patient = asyncio.create_task(same(1)), asyncio.create_task(same(2))
    await asyncio.sleep(0)
    gone.cancel()
    assert await patient == 2
