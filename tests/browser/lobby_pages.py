"""What the browser tests do in the lobby and in chat, in a player's terms."""

from playwright.sync_api import expect

from tests.browser.pages import button, expect_moves, game_id
from tests.browser.set_up import make_online_game, name_player


def enter_lobby(page, name=None):
    name_player(page, name)
    page.goto("/lobby/")
    expect_connected(page)
    return page


def expect_connected(page):
    expect(page.locator("[data-lobby-link=open]")).to_be_attached()


def unfold(details):
    if details.get_attribute("open") is None:
        details.locator("summary").click()


def choose(page, *labels):
    unfold(page.locator(".start-card details"))
    for label in labels:
        page.get_by_role("radio", name=label, exact=True).check()


def players_online(page):
    return page.get_by_role("region", name="Players online", exact=True)


def row_of(page, other):
    return players_online(page).get_by_role("listitem").filter(has_text=other.name)


def challenge(page, other):
    button(row_of(page, other), "Challenge").click()


def start_between(x, o, clock="No clock"):
    choose(x, "X", clock)
    challenge(x, o)
    button(o, "Accept").click()
    return same_game(x, o)


def same_game(*pages):
    (shared,) = {game_id(page) for page in pages}
    for page in pages:
        expect_connected(page)
    return shared


def put_in_a_game(x, o, clock="", played=""):
    """Two new guests, who never see the lobby."""
    for page in x, o:
        name_player(page)
    game = make_online_game(x, o, clock, played)
    for page in x, o:
        page.goto(f"/play/{game}/", wait_until="commit")
    same_game(x, o)
    for page in x, o:
        expect_moves(page, played)
    return game


def create_room(page):
    unfold(page.locator(".room-entry"))
    button(page, "Create a room").click()
    expect(page.get_by_text("Only you so far", exact=True)).to_be_visible()
    return page.locator(".room-code").inner_text()


def join_room(page, code):
    unfold(page.locator(".room-entry"))
    page.get_by_label("room code").fill(code)
    button(page, "Join").click()


def share_a_room(founder, friend):
    code = create_room(founder)
    join_room(friend, code)
    expect(friend.locator(".room-code")).to_have_text(code)
    return code


def message_box(page):
    return page.get_by_role("textbox", name="Message", exact=True)


def say(page, text):
    message_box(page).fill(text)
    message_box(page).press("Enter")
    expect(message_box(page)).to_have_value("")


def expect_chat(page, *texts):
    expect(page.locator(".chat-log .chat-text")).to_have_text(list(texts))


def board_box(page):
    return page.locator(".board-frame").bounding_box()


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in [("x", "width"), ("y", "height")]
    )


def take_seat(page, link):
    page.goto(link)
    button(page, "Accept and play").click()
    return game_id(page)
