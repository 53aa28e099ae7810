"""A browser that subscribes to tests.push_mock, since Chromium here can reach no real service."""

import json

from tests.browser.pages import button

#: The permission is asked once, and then is what `localStorage["test-answer"]` says, or granted.
STAND_IN = """(() => {
    const subscription = %s;
    Object.defineProperty(Notification, "permission", {
        get: () => localStorage["test-permission"] ?? "default",
    });
    Notification.requestPermission = async () =>
        (localStorage["test-permission"] ??= localStorage["test-answer"] ?? "granted");
    const own = () => localStorage["test-key"] ? {
        endpoint: subscription.endpoint,
        toJSON: () => subscription,
        unsubscribe: async () => localStorage.removeItem("test-key"),
    } : null;
    PushManager.prototype.getSubscription = async () => own();
    PushManager.prototype.subscribe = async ({ userVisibleOnly, applicationServerKey }) => {
        if (!userVisibleOnly || localStorage["test-no-service"]) throw new DOMException();
        localStorage["test-key"] = applicationServerKey;
        return own();
    };
})()"""

#: For a context that blocks service workers.
NO_WORKER = """{
    const registration = Promise.resolve({ pushManager: PushManager.prototype });
    navigator.serviceWorker.register = navigator.serviceWorker.getRegistration = () => registration;
    Object.defineProperty(navigator.serviceWorker, "ready", { value: registration });
}"""


def give_push(page, service, *, has_worker=False):
    """Returns the device that the page's browser becomes when it subscribes."""
    device = service.new_device()
    script = STAND_IN % json.dumps(device.subscription)
    for part in [script] if has_worker else [script, NO_WORKER]:
        page.context.add_init_script(f'if (location.protocol === "http:") {part}')
    return device


def offer(page):
    return page.locator(".alerts-offer")


def accept_offer(page, device):
    button(offer(page), "Turn on").click()
    offer(page).wait_for(state="hidden")
    device.site_key = page.evaluate("localStorage['test-key']")
    assert device.site_key
