"""Compares set-ups in short slices that take turns, since a machine's speed drifts."""

import asyncio
import gc
import statistics
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Self

from tools.bench import load
from tools.bench.players import MOVE_SECONDS, Tally, percentile_ms

#: Every game moves twice in a slice. After twice this many slices, the shortest games are over.
ROUNDS, SLICE_SECONDS = 8, 2 * MOVE_SECONDS


@dataclass
class Slice:
    """The moves that were sent in it, and the server's CPU until the last of them had arrived."""

    latencies: list[float]
    cpu_seconds: float
    lost: int = 0

    @classmethod
    def total(cls, slices: Sequence[Self]) -> Self:
        latencies = [seconds for one in slices for seconds in one.latencies]
        cpu_seconds = sum(one.cpu_seconds for one in slices)
        return cls(latencies, cpu_seconds, sum(one.lost for one in slices))

    @property
    def cpu_ms(self) -> float:
        return self.cpu_seconds / len(self.latencies) * 1000

    @property
    def p50_ms(self) -> float:
        return percentile_ms(self.latencies, 0.5)

    @property
    def p99_ms(self) -> float:
        return percentile_ms(self.latencies, 0.99)

    @property
    def slowest_ms(self) -> float:
        return percentile_ms(self.latencies, 1)


@dataclass
class Ratio:
    """Of a figure in one set-up to that of another in the same round."""

    median: float
    lowest: float
    highest: float

    @classmethod
    def of(cls, figures: Iterable[float], baselines: Iterable[float]) -> Self:
        ratios = [figure / baseline for figure, baseline in zip(figures, baselines, strict=True)]
        return cls(statistics.median(ratios), min(ratios), max(ratios))

    def __str__(self) -> str:
        return f"{self.median:.2f}× ({self.lowest:.2f}–{self.highest:.2f})"


async def alternate(
    set_ups: Mapping[str, Callable[[], Awaitable[Slice]]], rounds: int = ROUNDS
) -> dict[str, list[Slice]]:
    """A slice of each set-up in each round. Every other round runs backwards, to cancel a drift."""
    slices: dict[str, list[Slice]] = {name: [] for name in set_ups}
    gc.disable()  # a pause in this process would count as the server's
    try:
        for number in range(rounds):
            for name in reversed(slices) if number % 2 else slices:
                slices[name].append(await set_ups[name]())
    finally:
        gc.enable()
    return slices


async def play_slice(pid: int, tally: Tally, work: Callable[[], object] | None = None) -> Slice:
    """The tally's games move for a slice, beside `work` done again and again. Then they pause."""
    lost_before = tally.lost
    cpu_before, until = load.cpu_seconds(pid), time.monotonic() + SLICE_SECONDS
    tally.reset()
    tally.go.set()
    while (left := until - time.monotonic()) > 0:
        await (asyncio.to_thread(work) if work else asyncio.sleep(left))
    await tally.pause()
    cpu_seconds = load.cpu_seconds(pid) - cpu_before
    measured = Slice(tally.latencies, cpu_seconds, max(0, tally.lost - lost_before))
    tally.reset()
    return measured


def table(slices: Mapping[str, Sequence[Slice]]) -> str:
    """In Markdown: each set-up's figures over all its slices, and its ratios to the first."""
    baseline = next(iter(slices.values()))
    rows = [["Set-up", "CPU a move", "p50", "p99", "Lost", "CPU ratio", "p50 ratio", "p99 ratio"]]
    rows.append(["---"] * len(rows[0]))
    for name, own in slices.items():
        total = Slice.total(own)
        times = f"{total.cpu_ms:.2f} ms", f"{total.p50_ms:.1f} ms", f"{total.p99_ms:.1f} ms"
        ratios = [
            "" if own is baseline else str(Ratio.of(map(figure, own), map(figure, baseline)))
            for figure in map(attrgetter, ("cpu_ms", "p50_ms", "p99_ms"))
        ]
        rows.append([name, *times, str(total.lost), *ratios])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
