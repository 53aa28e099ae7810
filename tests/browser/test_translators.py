"""A browser's translator rewrites the page's texts, and the page must leave them so."""

from playwright.sync_api import expect

from tests.browser.lobby_pages import enter_lobby

#: Does to the page what Chrome's translator does, then notes each later write outside the clocks.
TRANSLATE = """() => {
    for (const part of document.querySelectorAll("body :not(script), title")) {
        if (part.ariaLabel) part.ariaLabel = `«${part.ariaLabel}»`;
        for (const text of [...part.childNodes].filter((node) => node.data?.trim())) {
            const font = document.createElement("font");
            font.textContent = `«${text.data}»`;
            text.replaceWith(font);
        }
    }
    window.writes = [];
    new MutationObserver((records) => {
        for (const { target, attributeName } of records) {
            const write = `${target.localName}.${target.className} ${attributeName}`;
            if (attributeName || !target.closest(".clock")) writes.push(write);
        }
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


def test_a_live_game_rewrites_only_what_changes(meet):
    ann, bob = meet("e5 e1", clock="10+5")
    expect(ann.locator(".seat.top")).to_contain_text("Online")
    expect(ann.locator(".actions [aria-disabled]:visible")).to_have_count(0)
    ann.mouse.move(0, 0)
    ann.wait_for_function("() => !document.documentElement.hasAttribute('data-shielded')")
    ann.evaluate(TRANSLATE)
    # Coming back online makes both sockets send everything again.
    ann.evaluate("dispatchEvent(new Event('online'))")
    for _ in range(2):
        clock = ann.locator(".seat.bottom .clock")
        expect(clock).not_to_have_text(clock.inner_text())
    assert ann.evaluate("writes") == []

    ann.keyboard.type("a9")
    expect(ann.locator(".status-headline")).to_have_text(f"{bob.name} to play")
    expect(ann.locator(".moves button")).to_have_text(["«e5»", "«e1»", "a9"])
    expect(ann.locator(".seat.top .seat-name")).to_have_text(f"«{bob.name}»")
    assert ann.locator("[data-move=e5]").get_attribute("aria-label").startswith("«")


def test_the_lobby_keeps_its_translation_as_players_arrive(ann, new_visitor):
    expect(ann.locator(".me small")).to_have_text("you")
    ann.evaluate(TRANSLATE)
    ann.evaluate("dispatchEvent(new Event('online'))")
    expect(ann.locator(".others")).to_contain_text(enter_lobby(new_visitor()).name)
    expect(ann.locator(".me small")).to_have_text("«you»")
    expect(ann.locator(".me .name")).to_have_text(f"«{ann.name}»")
