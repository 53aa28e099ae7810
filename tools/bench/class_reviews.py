"""A class opens its reviews at once, beside live games, on a real server over loopback.

Two pupils open each game's review. Each round times the same searches alone, just before the class
asks for them, and gives the ratios. It exits with 1 if a median misses its aim.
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
from statistics import median

import psutil

from tests.visitor import Visitor
from tools.bench.load import playing, site

GAMES, LIVE_GAMES, QUIET_SECONDS, PATIENCE = 20, 50, 8, 240
AIMS = {"last": 1.3, "first": 2, "moves": 3}


@dataclass
class Pupil:
    """The times are from when the class began."""

    game_id: str
    session_key: str
    moments_at: float = 0
    whole_at: float = 0
    requests: int = 0


def in_shell(server, call):
    """The last line that a function of class_games prints, as JSON."""
    command = f"from tools.bench import class_games; class_games.{call}"
    return json.loads(server.do("shell", "--verbosity=0", "--command", command).splitlines()[-1])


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
        if "moments" in answer and not pupil.moments_at:
            pupil.moments_at = time.perf_counter() - began
        if "review" in answer:
            pupil.whole_at = time.perf_counter() - began
        return answer["done"]

    found = re.search(rb'csrfmiddlewaretoken" value="(\w+)', await fetch(page))
    token = {"csrfmiddlewaretoken": found[1].decode()}
    done = await ask()
    while not pupil.whole_at:
        async with aclosing(await visitor.open(f"/ws/review/{pupil.game_id}/")) as line:
            while not pupil.whole_at and (news := await line.receive())["type"] != "not-waiting":
                if news.get("done", 0) > done and not pupil.moments_at:
                    done = await ask()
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
        await page.wait_for_function(f"() => {moment} || {whole}", polling=100)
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


async def run_class(server, pupils, open_reviews):
    """The p95 of live moves before and meanwhile, and the server's CPU."""
    process, before = psutil.Process(server.process.pid), {}

    def begin():
        tally.reset()
        before["cpu"] = sum(process.cpu_times()[:2])
        return time.perf_counter()

    async with playing(server, LIVE_GAMES) as tally:
        tally.reset()
        await asyncio.sleep(QUIET_SECONDS)
        quiet = tally.percentile_ms(0.95)
        async with asyncio.timeout(PATIENCE):
            await open_reviews(server.url, pupils, begin)
        return quiet, tally.percentile_ms(0.95), sum(process.cpu_times()[:2]) - before["cpu"]


def run_round(arguments):
    with site(services=arguments.services) as server:
        seated = in_shell(server, f"print_class({GAMES})")
        one_thread = in_shell(server, "print_search_time(threads=1)")["seconds"]
        alone = in_shell(server, "print_search_time()")
        pupils = [Pupil(game_id, key) for game_id, keys in seated for key in keys]
        open_reviews = with_chromium if arguments.chromium else with_scripts
        quiet, busy, cpu = asyncio.run(run_class(server, pupils, open_reviews))
    first, last = (pick(pupil.whole_at for pupil in pupils) for pick in (min, max))
    leads = [pupil.whole_at - pupil.moments_at for pupil in pupils]
    early = [lead for lead in leads if lead > 0.01]
    print(
        f"The searches alone: {one_thread:.1f} s on one thread, "
        f"{alone['seconds']:.1f} s on the pool's {alone['threads']}, "
        f"for {alone['cpu']:.1f} s of CPU\n"
        f"  Reviews: the first after {first:.2f} s, the last after {last:.1f} s, for {cpu:.1f} s "
        f"of CPU and {sum(pupil.requests for pupil in pupils) / len(pupils):.1f} requests a page\n"
        f"  Key moments came first for {len(early)} of {len(pupils)}, "
        f"by a median of {median(early or [0]):.2f} s\n"
        f"  p95 of live moves: {quiet:.1f} ms before, {busy:.1f} ms meanwhile"
    )
    return {
        "The last review, over the searches on one thread": (last / one_thread, AIMS["last"]),
        "The last review, over the searches on the pool": (last / alone["seconds"], AIMS["last"]),
        "The first review, over the mean review on one thread": (
            first / (one_thread / GAMES),
            AIMS["first"],
        ),
        "p95 of live moves, over their quiet p95": (busy / quiet, AIMS["moves"]),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--services", action="store_true", help="on PostgreSQL and Redis")
    parser.add_argument("--chromium", action="store_true", help="with real pages, which need 4 GB")
    arguments = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    rounds, is_met = [run_round(arguments) for _ in range(arguments.rounds)], True
    for name, (_, aim) in rounds[0].items():
        ratios = [one[name][0] for one in rounds]
        is_met &= median(ratios) <= aim
        print(f"{name}: {median(ratios):.2f}x ({min(ratios):.2f}-{max(ratios):.2f}); aim {aim}x")
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
