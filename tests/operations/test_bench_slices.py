"""The arithmetic behind the benchmarks' ratios."""

import asyncio
import itertools
from functools import partial

from tools.bench.players import Tally
from tools.bench.slices import Ratio, Slice, alternate, table


async def test_a_machine_that_slows_down_does_not_move_the_ratio():
    slowness = itertools.count(10)

    async def play(cost):
        seconds = cost * next(slowness) / 1000
        return Slice([seconds], seconds)

    slices = await alternate({"Echo": partial(play, 1), "Site": partial(play, 3)}, rounds=8)
    assert table(slices).endswith("| 3.01× (2.77–3.30) |")


def test_one_spoilt_round_shows_in_the_spread_and_not_in_the_median():
    assert Ratio.of([2, 4, 90], [1, 2, 3]) == Ratio(median=2, lowest=2, highest=30)


async def test_a_pause_waits_for_the_move_that_is_on_its_way():
    tally = Tally()
    tally.go.set()
    with tally.timing("game"):
        pause = asyncio.create_task(tally.pause())
        await asyncio.sleep(0)
        assert (pause.done(), tally.go.is_set()) == (False, False)
    await pause
    assert len(tally.latencies) == 1
