"""Level 5 in Chromium, with and without its CPU throttle."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from games.engine import Variant
from tests.prepare import LAUNCH_ARGUMENTS, chromium_on_path
from tests.server import Server
from tools.bench.search import GAME, PLIES

SLOWDOWN = 4

# Each loop is short, so that on a busy machine most of them still run undisturbed.
TIME_LOOPS = """() => Array.from({length: 200}, () => {
    const start = performance.now();
    for (let i = 0; i < 2e5; i++) globalThis.sum = (globalThis.sum + i) & 0xffff;
    return performance.now() - start;
})"""

# The throttle slows only a page's own thread, so the same search is timed there too.
TIME_A_MOVE = """async ({variant, moves, inWorker}) => {
    const {replay} = await import("/static/board/rules.js");
    const {Computer} = await import("/static/computer/computer.js");
    const player = await import("/static/computer/player.js");
    window.computer ??= new Computer();
    await (inWorker ? computer : player).load(variant);

    const position = replay(variant, moves);
    const ticks = [performance.now()];
    const timer = setInterval(() => ticks.push(performance.now()), 10);
    await (inWorker ? computer.move(position, 5) : player.chooseMove(position, 5));
    clearInterval(timer);
    ticks.push(performance.now());
    const pauses = ticks.slice(1).map((tick, i) => tick - ticks[i]);
    return [ticks.at(-1) - ticks[0], Math.max(...pauses)];
}"""


def report(page, *, in_worker, slowdown):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    cases = (
        {"variant": variant, "moves": GAME.split()[:ply], "inWorker": in_worker}
        for variant in Variant
        for ply in PLIES
    )
    times, pauses = zip(*(page.evaluate(TIME_A_MOVE, case) for case in cases), strict=True)
    loop = median((page.workers[0] if in_worker else page).evaluate(TIME_LOOPS))
    devtools.detach()
    print(
        f"{'worker' if in_worker else 'page'}, throttle {slowdown}x: "
        f"median {median(times):,.0f} ms, longest {max(times):,.0f} ms; "
        f"the page's 10 ms timer waited at most {max(pauses):,.0f} ms; "
        f"a fixed loop took {loop:.1f} ms"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as data, Server(Path(data)) as site, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=chromium_on_path(), args=LAUNCH_ARGUMENTS
        )
        page = chromium.new_page(service_workers="block")
        page.goto(f"{site.url}/games/")
        print(f"Chromium {chromium.version}")
        for in_worker in True, False:
            for slowdown in 1, SLOWDOWN:
                report(page, in_worker=in_worker, slowdown=slowdown)
