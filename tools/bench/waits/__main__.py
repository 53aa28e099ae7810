"""Time each page and action through real HTTP and sockets, on a small site and a large one.

The large one has a hundred times as much of everything, and 10,000 games of the player's own.
Both run at once and take turns, so that they meet the same noise. It fails past 1.5 times.
"""

import argparse
import asyncio
import os
import statistics
import sys
import time
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from typing import NamedTuple

import django

from games.base.limits import Limit, Rate
from tools.bench import load
from tools.bench.waits import pages
from tools.bench.waits.actions import ACTIONS
from tools.bench.waits.class_actions import CLASS_ACTIONS
from tools.bench.waits.site import Browser, Site

SCALES = 1, 100
MOST_SLOWDOWN = 1.5
#: A slow scenario stops early, once it has had this many rounds and seconds.
FEWEST_ROUNDS, ENOUGH_SECONDS = 3, 15


class Wait(NamedTuple):
    name: str
    small_ms: float
    large_ms: float

    @property
    def ratio(self):
        return self.large_ms / self.small_ms

    def __str__(self):
        return f"{self.ratio:6.2f}x {self.small_ms:8.1f} {self.large_ms:8.1f}  {self.name}"


async def open_page(browser_of, name, page, site):
    path, status = (page, 200) if isinstance(page, str) else page
    browser_of(site).get(name, path.format_map(vars(site.facts)), status)


def scenarios():
    """By name. Pages come first, while nothing has been added to either site."""
    viewers = [
        (pages.PLAYERS | pages.WHOLE_HISTORY, lambda site: site.player),
        (pages.MODERATORS, lambda site: site.moderator),
        (pages.TEACHERS, lambda site: site.teacher),
        (pages.PUPILS, lambda site: site.pupil),
        (pages.NEWCOMERS, Browser),
    ]
    return {
        name: partial(open_page, browser_of, name, page)
        for listed, browser_of in viewers
        for name, page in listed.items()
    } | {action.__name__.replace("_", " "): action for action in (*ACTIONS, *CLASS_ACTIONS)}


async def measure(name, scenario, sites, rounds):
    """The median of each of a scenario's waits. The first round only warms up."""
    for site in sites:
        await scenario(site)
        site.seconds.clear()
    began = time.monotonic()
    for number in range(rounds):
        if number >= FEWEST_ROUNDS and time.monotonic() - began > ENOUGH_SECONDS:
            break
        for site in sites[:: -1 if number % 2 else 1]:
            await scenario(site)
    return [
        Wait(
            name if step == name else f"{name}: {step}",
            *(1000 * statistics.median(site.seconds[step]) for site in sites),
        )
        for step in sites[0].seconds
    ]


def report(waits):
    """Print them, the worst first. Returns how many are over the aim."""
    waits = sorted(waits, key=lambda wait: -wait.ratio)
    whole = [wait for wait in waits if wait.name in pages.WHOLE_HISTORY]
    bounded = [wait for wait in waits if wait not in whole]
    print("  Ratio Small ms Large ms", *bounded, sep="\n")
    if whole:
        print("These hand over a hundred times as much:", *whole, sep="\n")
    over = sum(wait.ratio > MOST_SLOWDOWN for wait in bounded)
    print(f"{over} of {len(bounded)} waits are over {MOST_SLOWDOWN}x")
    return over


def unlimited_rates():
    """One player does in a minute what would take a day. Limits on totals stay."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    import_module("cave.urls")
    import_module("cave.routing")
    rates = (name for name, limit in Limit.declared.items() if isinstance(limit, Rate))
    return {f"CAVE_LIMIT_{name}": "100000" for name in rates}


def run(chosen, rounds, *, services):
    """Returns whether all is well."""
    with ExitStack() as stack:
        start = partial(load.site, services=services, **unlimited_rates())
        sites = [Site(stack.enter_context(start()), scale) for scale in SCALES]
        waits = [
            wait
            for name, scenario in chosen.items()
            for wait in asyncio.run(measure(name, scenario, sites, rounds))
        ]
    print(load.name_of_set_up(services))
    over, missed = report(waits), []
    if chosen.keys() == scenarios().keys():
        coverage = import_module("tools.bench.waits.coverage")  # it needs Django set up
        if missed := coverage.untimed(sites[0].paths, sites[0].messages):
            print("No wait times these:", *missed, sep="\n  ")
    return not (over or missed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only scenarios with one of these in their name")
    parser.add_argument("--only", choices=["sqlite", "postgresql"], help="by default, both")
    parser.add_argument("--rounds", type=int, default=21, choices=range(1, 101), metavar="N")
    options = parser.parse_args()
    chosen = {
        name: scenario
        for name, scenario in scenarios().items()
        if any(word in name for word in options.words or [""])
    }
    if not chosen:
        parser.error(f"the scenarios are: {'; '.join(scenarios())}")
    sys.stdout.reconfigure(line_buffering=True)
    databases = [options.only] if options.only else ["sqlite", "postgresql"]
    verdicts = [run(chosen, options.rounds, services=one == "postgresql") for one in databases]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
