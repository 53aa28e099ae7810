from playwright.sync_api import expect

from tests.browser.bot_pages import answer_challenge, bot_in_lobby, make_bot
from tests.browser.lobby_pages import choose, enter_lobby, players_online
from tests.browser.pages import (
    PHONE,
    button,
    expect_accessible_on_phone_and_desktop,
    game_id,
    sign_up,
)


def test_a_bot_is_made_challenged_and_reported(new_visitor, own_server):
    owner = new_visitor(PHONE, site=own_server, permissions=["clipboard-read", "clipboard-write"])
    visitor = new_visitor(PHONE, site=own_server)
    sign_up(owner, "maker", back_to="/bots/")
    token = make_bot(owner, "Deep Toe")
    expect_accessible_on_phone_and_desktop(owner)
    button(owner, "Copy token").click()
    expect(owner.get_by_text("Copied.")).to_be_visible()
    assert owner.evaluate("navigator.clipboard.readText()") == token

    with bot_in_lobby(own_server, token, variant="most-boards") as bot:
        owner.evaluate("dispatchEvent(new Event('focus'))")
        expect(owner.locator(".own-bots")).to_contain_text("It is connected.")
        expect(owner.locator("[data-token]")).to_be_visible()
        owner.reload()
        expect(owner.locator("[data-token], [role=alert]")).to_have_count(0)
        its_page = owner.get_by_role("link", name="Deep Toe (bot)").get_attribute("href")
        owner.goto("/bots/write/")
        expect_accessible_on_phone_and_desktop(owner)
        owner.close()

        visitor.goto(its_page)
        button(visitor, "Challenge").click()
        answer_challenge(bot, "decline")
        expect(visitor.locator(".toasts")).to_contain_text("Deep Toe (bot) declined")
        button(visitor, "Block or report").click()
        expect(visitor.locator("#person")).not_to_contain_text("friend", use_inner_text=True)
        visitor.get_by_text("Report to the moderators").click()
        visitor.get_by_label("Offensive name").check()
        button(visitor, "Send report").click()
        expect(visitor.locator(".toasts")).to_contain_text("Thank you")
        for choice, then, challenges in ("Block", "Unblock", 0), ("Unblock", "Block", 1):
            button(visitor, "Block or report").click()
            button(visitor, choice).click()
            expect(button(visitor, then)).to_be_visible()
            visitor.keyboard.press("Escape")
            expect(button(visitor, "Challenge")).to_have_count(challenges)

        lobby = players_online(enter_lobby(visitor))
        choose(visitor, "3 days")
        expect(lobby.locator(".bots li")).to_contain_text("Deep Toe (bot) Most boards wins · 5+3")
        expect(lobby.get_by_text("Nobody else is here just now")).to_be_visible()
        button(lobby, "Challenge").click()
        answer_challenge(bot, "accept")
        game_id(visitor)
    expect(visitor.locator(".seat.top .seat-bot")).to_be_visible()
    expect(button(visitor, "Chat")).to_have_count(0)
    terms = own_server.sql("SELECT variant, time_control, rated FROM games_game")
    assert terms == [("most-boards", "5+3", False)]
