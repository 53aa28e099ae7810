"""Making bots and keeping their tokens, through the page."""

import logging
import re

import pytest
from django.core.cache import cache
from django.test import Client

from games.models import Connection, Player
from games.players.actions.merge import sign_in
from games.players.actions.naming import lock_and_rename
from games.players.actions.sanctions import ban
from games.sockets.tokens import hash_of
from lobby.bots.queries import token_version
from tests.accounts.factories import account, set_google_keys
from tests.factories import bot, client_of, guest, refused
from tests.lobby.factories import go_online
from tests.sockets import db

pytestmark = pytest.mark.django_db


def token_on(page):
    found = re.search(r'data-token="([^"]+)"', page.text)
    return found and found[1]


def make(client, name="Deep Toe"):
    return client.post("/bots/", {"name": name})


def change(client, do, one, **fields):
    return client.post("/bots/", {"do": do, "bot": one.pk, "version": token_version(one), **fields})


def stored_hash(one):
    return Player.objects.get(pk=one.pk).token_hash


def test_the_token_is_shown_once_and_only_its_hash_is_kept(caplog):
    caplog.set_level(logging.DEBUG)
    client = client_of(owner := account())
    page = make(client, "  Deep   Toe ")
    token, made = token_on(page), owner.bots.get()
    assert (made.name, made.token_hash, made.shows_games) == ("Deep Toe", hash_of(token), True)
    assert f"CAVE_BOT_TOKEN={token} cave bot --site http://testserver " in page.text
    assert "no-store" in page["Cache-Control"]
    later = client.get("/bots/").text + client.get("/accounts/download/").text
    kept = f"{dict(client.session)} {client.cookies} {vars(cache)} {caplog.text}"
    assert token not in later + kept
    assert made.token_hash not in later + page.text


@pytest.mark.parametrize("earlier", [0, 2])
def test_sending_the_form_again_makes_nothing_and_keeps_the_token(earlier):
    client = client_of(owner := account())
    for number in range(earlier):
        make(client, f"Toe {number}")
    token, again = token_on(make(client)), make(client)
    assert (again.status_code, token_on(again)) == (409, None)
    assert "You already have a bot with that name" in again.text
    assert owner.bots.get(name="Deep Toe").token_hash == hash_of(token)


def test_an_account_has_three_at_most():
    client = client_of(owner := account())
    assert [make(client, f"Toe {n}").status_code for n in range(4)] == [200, 200, 200, 429]
    assert "You have 3 bots" in make(client).text
    change(client, "delete", owner.bots.first())
    assert token_on(make(client))


def test_deleting_does_not_refill_the_rate(settings):
    settings.LIMITS = {"NEW_BOTS_AN_HOUR": 1}
    client = client_of(owner := account())
    make(client, "?")  # a refused name costs none
    assert token_on(make(client))
    change(client, "delete", owner.bots.get())
    assert "1 new bot an hour" in make(client).text
    assert not owner.bots.exists()


@pytest.mark.parametrize(
    "name",
    ["", "x", "x" * 21, "a\0b", "Admin", "Computer Fox", "cobalt fox", "C0balt Fox", "TAKEN"],
)
def test_a_bad_name_is_refused(name):
    client = client_of(owner := account("Cobalt Fox"))
    bot("Taken")
    page = make(client, name)
    assert page.status_code in (400, 409)
    assert 'role="alert"' in page.text
    assert not owner.bots.exists()


def test_no_person_can_take_a_bots_name():
    namesake = guest("Deep Toe")
    bot("Deep Toe")
    with refused("name-taken"):
        lock_and_rename(guest().pk, "Deep Toe")
    user = account().user
    user.player.delete()
    assert re.fullmatch(r"Deep Toe \d+", sign_in(user, namesake).name)


@pytest.mark.parametrize("is_guest", [False, True])
def test_without_an_account_the_page_says_how_to_get_one(is_guest, settings):
    client = client_of(guest()) if is_guest else Client()
    page = make(client)
    assert page.status_code == 403
    assert "Sign in</a> to make a bot" in page.text
    assert not Player.objects.bots().exists()
    settings.PASSWORD_SIGN_IN = False
    set_google_keys(settings, "", "")
    assert "this site has no sign-in" in client.get("/bots/").text


def test_a_new_token_replaces_only_the_one_that_the_owner_saw():
    own = bot()
    go_online(own)
    client = client_of(own.owner)
    token = token_on(change(client, "token", own))
    assert Connection.objects.get(player=own).revoked
    again = change(client, "token", own)
    assert (again.status_code, token_on(again), stored_hash(own)) == (409, None, hash_of(token))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("do", ["revoke", "token", "delete"])
async def test_the_old_tokens_sockets_end_at_once(connect, do):
    own = await db(bot)
    socket = await connect("/ws/lobby/", own)
    await socket.next("state")
    await db(lambda: change(client_of(own.owner), do, own))
    while (await socket.communicator.receive_output(5))["type"] != "websocket.close":
        pass
    assert (await (await connect("/ws/lobby/", own)).next("refused"))["code"] == "bad-token"


def test_a_revoked_bot_can_have_a_token_again():
    own = bot()
    client = client_of(own.owner)
    for _ in range(2):
        assert change(client, "revoke", own).status_code == 302
    own.refresh_from_db()
    assert "It has no token." in client.get("/bots/").text
    assert hash_of(token_on(change(client, "token", own))) == stored_hash(own)


@pytest.mark.parametrize("do", ["token", "revoke", "delete"])
def test_only_its_owner_can_change_a_bot(do):
    theirs, client = bot(), client_of(me := account())
    assert [change(client, do, one).status_code for one in (theirs, me)] == [404, 404]
    for number in "", "x", "9" * 30:
        assert change(client, do, theirs, bot=number).status_code == 400
    assert stored_hash(theirs) == theirs.token_hash


def test_a_banned_owner_gets_no_token_but_can_revoke_one():
    own = bot()
    client = client_of(own.owner)
    ban(own.owner, "Rude")
    assert [make(client, "Other").status_code, change(client, "token", own).status_code] == [
        403
    ] * 2
    assert "Make a bot" not in client.get("/bots/").text
    change(client, "revoke", own)
    assert stored_hash(own) == ""


def test_settings_leads_only_an_owner_to_the_bots():
    pages = (client_of(one).get("/accounts/").text for one in (account(), bot().owner))
    assert ['href="/bots/"' in page for page in pages] == [False, True]
