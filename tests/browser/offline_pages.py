"""A device that has been to the site, and what the offline tests ask of it."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.pages import GAME_PAGE, PHONE, PLAYABLE

NETWORK_ERRORS = [
    "ERR_CONNECTION_",
    "ERR_INTERNET_DISCONNECTED",
    "ERR_FAILED",
    "ERR_EMPTY_RESPONSE",
    "WebSocket connection",
]
SAVED = "What you played offline is now saved."

CACHED = """async () => (await Promise.all((await caches.keys()).map(
    async (name) => (await (await caches.open(name)).keys()).map((r) => new URL(r.url).pathname)
))).flat()"""

STORED = """(prefix) => new Promise((resolve) => {
    const opening = indexedDB.open("cave");
    opening.onsuccess = () => {
        const all = opening.result.transaction("items").objectStore("items")
            .getAll(IDBKeyRange.bound(prefix, `${prefix}~`));
        all.onsuccess = () => resolve(all.result.map(({ content }) => content));
        opening.result.close();
    };
})"""


def wait_for(page, condition):
    """Playwright hears nothing from the browser unless it is asked to do the waiting."""
    for _ in range(300):
        if condition():
            return
        page.wait_for_timeout(100)
    raise AssertionError("the condition never held")


def hold(page, url):
    """Requests for an address wait in the returned list, for the test to answer them."""
    held = []
    page.route(url, lambda route: held.append(route))
    return held


def stored(page, prefix):
    return page.evaluate(STORED, prefix)


@contextmanager
def overtaken_tab(page, path):
    """A tab whose page is made now, and arrives only after the block, once the outbox is empty."""
    tab = new_tab(page, "/robots.txt")  # it runs no script
    loading = hold(tab, f"**{path}")
    tab.evaluate("(path) => { setTimeout(() => location.assign(path)); }", path)
    wait_for(page, lambda: loading)
    early = loading[0].fetch()
    yield tab
    wait_for(page, lambda: not stored(page, "outbox "))
    tab.route(f"**{path}", lambda route: route.continue_())
    loading[0].fulfill(response=early)


def install(new_visitor, site, device=PHONE, *, nets=2, **options):
    """Visit once, and stay until the device has all that it takes."""
    page = new_visitor(device, site=site, service_workers="allow", **options)
    page.goto(GAME_PAGE)
    wait_for_worker(page)
    wait_for(page, lambda: stored(page, "copy stock"))
    wait_for(page, lambda: sum(path.endswith(".bin") for path in page.evaluate(CACHED)) == nets)
    return page


def take_the_new_worker(page):
    """Have the browser look for a new release now, and wait until that serves the page."""
    page.evaluate("""async () => {
        window.oldWorker = navigator.serviceWorker.controller;
        (await navigator.serviceWorker.getRegistration()).update();
    }""")
    wait_for_new_worker(page, "navigator.serviceWorker.controller !== oldWorker")


def wait_for_new_worker(page, is_in_control):
    page.evaluate("async () => { window.registered = await navigator.serviceWorker.ready; }")
    devtools = page.context.new_cdp_session(page)
    devtools.send("ServiceWorker.enable")

    def has_taken_over():
        # A fetch during the handover wakes the old worker, and the new one waits for it to stop.
        # Chromium stops an idle worker by itself, but never one that a debugger is attached to.
        if page.evaluate("Boolean(registered.waiting)"):
            devtools.send("ServiceWorker.stopAllWorkers")
        return page.evaluate(is_in_control)

    wait_for(page, has_taken_over)


def wait_for_worker(page):
    wait_for(page, lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))


def badge(page):
    return page.locator(".offline-badge")


def new_tab(page, path):
    tab = page.context.new_page()
    tab.goto(path)
    return tab


def close_tab(page):
    """Returns a blank tab in the same browser."""
    tab = page.context.new_page()
    page.close()
    return tab


def moves_shown(page):
    return " ".join(page.locator(".moves button").all_text_contents())


def play_to_the_end(page):
    """Always the first cell that can be played, by the keyboard."""
    while True:
        expect(page.locator(f"{PLAYABLE}, .status.ended").first).to_be_attached()
        if page.locator(".status.ended").count():
            return moves_shown(page)
        page.keyboard.type(page.locator(PLAYABLE).first.get_attribute("data-move"))
