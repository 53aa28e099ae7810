"""A class opens its reviews at once, beside live games, on a real server over loopback.

Two pupils open each game's review. Each round has other games, since one can cost ten times as much
as the next, and first times their searches alone. The last review's aim holds up to as many threads
as reviews may use, which beside live games is one fewer than the cores. It exits with 1 if a median
misses its aim.
"""

import argparse
import asyncio
import gzip
import json
import re
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from dataclasses import dataclass
from statistics import fmean, median

from tests.visitor import Visitor
from tools.bench.load import cpu_seconds, playing, site

GAMES, QUIET_SECONDS, PATIENCE = 20, 8, 240
EARLY_SECONDS = 0.2  # as on the page
AIMS = {"last": 1.3, "first": 2, "moves": 3}


@dataclass
class Pupil:
    """The times are from when the class began."""

    game_id: str
    session_key: str
    moments_at: float = 0  # only if they came before the rest
    whole_at: float = 0
    requests: int = 0


def in_shell(server, call):
    """The last line that a function of class_games prints, as JSON."""
    command = f"from tools.bench import class_games; class_games.{call}"
    return json.loads(server.shell(command).splitlines()[-1])


async def follow_review(url, pupil, began, threads):
    """As games/static/study/review-queue.js does."""
    visitor, page = Visitor.returning(url, pupil.session_key), f"/play/{pupil.game_id}/review/"

    async def fetch(path, form=None):
        answer = await asyncio.get_running_loop().run_in_executor(
            threads, visitor.fetch, path, form, {"Accept-Encoding": "gzip"}
        )
        return gzip.decompress(answer.body) if answer.headers["Content-Encoding"] else answer.body

    async def ask():
        answer = json.loads(await fetch(f"{page}progress/", token))
        pupil.requests += 1
        if "review" in answer:
            pupil.whole_at = time.perf_counter() - began
        elif "moments" in answer and not pupil.moments_at:
            pupil.moments_at = time.perf_counter() - began
        return answer["done"]

    found = re.search(rb'csrfmiddlewaretoken" value="(\w+)', await fetch(page))
    token = {"csrfmiddlewaretoken": found[1].decode()}

    async def ask_soon():
        await asyncio.sleep(EARLY_SECONDS)
        asking.append(asyncio.create_task(ask()))

    done, asking = await ask(), []
    while not pupil.whole_at:
        async with aclosing(await visitor.open(f"/ws/review/{pupil.game_id}/")) as line:
            timers = []
            while not pupil.whole_at and (news := await line.receive())["type"] != "not-waiting":
                if news.get("done", 0) > done and not pupil.moments_at:
                    done = news["done"]
                    timers.append(asyncio.create_task(ask_soon()))
            for timer in timers:
                timer.cancel()
        await asyncio.gather(*asking)
        if not pupil.whole_at:
            done = await ask()


async def with_scripts(url, pupils, begin):
    with ThreadPoolExecutor(len(pupils)) as threads:
        began = begin()
        await asyncio.gather(*(follow_review(url, pupil, began, threads) for pupil in pupils))


async def with_chromium(url, pupils, begin):
    """Each has been on the site before, so that its scripts are in the browser's cache."""
    from playwright.async_api import async_playwright  # noqa: PLC0415

    async def seat(pupil):
        context = await browser.new_context(service_workers="block")
        await context.add_cookies([{"name": "sessionid", "value": pupil.session_key, "url": url}])
        page = await context.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        await page.goto(f"{url}/analysis/")
        await page.goto(f"{url}/privacy/")
        return page

    async def follow(pupil, page):
        def count(request):
            pupil.requests += request.url.endswith("/progress/")

        page.on("request", count)
        await page.goto(f"{url}/play/{pupil.game_id}/review/", wait_until="commit")
        moment = "document.querySelector('.moment-count')?.textContent"
        whole = "/\\d/.test(document.querySelector('.sides')?.textContent)"
        shown = await page.wait_for_function(f"() => {whole} || {moment}", polling=100)
        if await shown.json_value() is not True:
            pupil.moments_at = time.perf_counter() - began
            await page.wait_for_function(f"() => {whole}", polling=100)
        pupil.whole_at = time.perf_counter() - began

    async with async_playwright() as playwright:
        path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = await playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )
        pages = [await seat(pupil) for pupil in pupils]
        began = begin()
        await asyncio.gather(*map(follow, pupils, pages))
        await browser.close()


async def run_class(server, pupils, open_reviews, live_games):
    """The server's CPU meanwhile, and the p95 of any live moves before and meanwhile."""
    before, p95s = {}, []

    def note_p95():
        if live_games:
            p95s.append(tally.percentile_ms(0.95))

    def begin():
        tally.reset()
        before["cpu"] = cpu_seconds(server.process.pid)
        return time.perf_counter()

    async with playing(server, live_games) as tally:
        tally.reset()
        await asyncio.sleep(QUIET_SECONDS)
        note_p95()
        async with asyncio.timeout(PATIENCE):
            await open_reviews(server.url, pupils, begin)
        note_p95()
        return cpu_seconds(server.process.pid) - before["cpu"], p95s


def run_round(arguments, number):
    """Each ratio and its aim, by name."""
    with site(services=arguments.services) as server:
        seated = in_shell(server, f"print_class({GAMES}, first_seed={number * GAMES})")
        beside_games, most = in_shell(server, "print_threads()")
        usable, alone = beside_games if arguments.live_games else most, {}
        for threads in sorted({1, usable, most}):
            alone[threads], cpu = in_shell(server, f"print_search_time({threads})")
            print(f"Searches alone, threads={threads}: {alone[threads]:.1f} s, CPU {cpu:.1f} s")
        pupils = [Pupil(game_id, key) for game_id, keys in seated for key in keys]
        open_reviews = with_chromium if arguments.chromium else with_scripts
        cpu, p95s = asyncio.run(run_class(server, pupils, open_reviews, arguments.live_games))
    first, last = (pick(pupil.whole_at for pupil in pupils) for pick in (min, max))
    early = [pupil.whole_at - pupil.moments_at for pupil in pupils if pupil.moments_at]
    print(
        f"The class, threads={usable}: the first after {first:.2f} s, the last after {last:.1f} s, "
        f"CPU {cpu:.1f} s, {fmean(pupil.requests for pupil in pupils):.1f} requests a page\n"
        f"Key moments came first for {len(early)} of {len(pupils)}, "
        f"by a median of {median(early or [0]):.2f} s"
    )
    ratios = {
        f"The last review, over the searches with threads={threads}": (
            last / seconds,
            AIMS["last"] if threads <= usable else None,
        )
        for threads, seconds in alone.items()
    }
    ratios["The first, over the mean review on one thread"] = (
        first / (alone[1] / GAMES),
        AIMS["first"],
    )
    if p95s:
        print(f"p95 of live moves: {p95s[0]:.1f} ms before, {p95s[1]:.1f} ms meanwhile")
        ratios["p95 of live moves, over their p95 before"] = p95s[1] / p95s[0], AIMS["moves"]
    return ratios


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--live-games", type=int, default=50)
    parser.add_argument("--services", action="store_true", help="on PostgreSQL and Redis")
    parser.add_argument("--chromium", action="store_true", help="with real pages")
    arguments = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    rounds, is_met = [run_round(arguments, n) for n in range(arguments.rounds)], True
    for name, (_, aim) in rounds[0].items():
        ratios = [one[name][0] for one in rounds]
        is_met &= not aim or median(ratios) <= aim
        spread = f"{median(ratios):.2f}x ({min(ratios):.2f}-{max(ratios):.2f})"
        print(f"{name}: {spread}" + (f"; the aim is {aim}x" if aim else ""))
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
