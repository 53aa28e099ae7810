"""What the browser tests do with a class, in a teacher's and a pupil's terms."""

from playwright.sync_api import expect

from tests.browser.pages import button
from tests.browser.set_up import make_account, send_form


def make_class(teacher, *names):
    """Returns the class's address, and the pupils' codes by name."""
    make_account(teacher)
    pupils = send_form(teacher, "/classes/", "/classes/", {"name": "5B"})
    teacher.goto(send_form(teacher, pupils, pupils, {"names": "\n".join(names), "checked": ""}))
    return pupils.removesuffix("pupils/"), codes_on(teacher)


def codes_on(page):
    cards = page.locator(".pupil-cards li")
    expect(cards.first).to_be_visible()
    return {
        one.locator("h2").inner_text(): one.locator(".card-code").inner_text()
        for one in cards.all()
    }


def scan_card(tablet, name, codes):
    tablet.goto(f"/card/#{codes[name]}")
    expect(tablet.get_by_label("The code on your card")).to_have_value(codes[name])
    button(tablet, "Sign in").click()
    expect(tablet.get_by_text(f"Hello, {name}!")).to_be_visible()
    tablet.name = name


def sign_out(tablet):
    tablet.get_by_role("banner").get_by_role("link", name=tablet.name).click()
    button(tablet, "Sign out").click()
    expect(tablet.get_by_text("You are signed out.")).to_be_visible()
