"""Players and games that are set up through the site's own requests, with no page to load."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from itertools import product
from uuid import uuid4

from tests.accounts.factories import PASSWORD
from tests.visitor import Visitor

# Random letters and digits now and then spell a word that the name filter refuses.
_NAMES = ("P" + "".join(letters) for letters in product("hnrz", repeat=8))


def cookie_of(page, name):
    (value,) = (one["value"] for one in page.context.cookies() if one["name"] == name)
    return value


def send_form(page, shown_at, action, fields):
    """Returns the address that the answer leads to."""
    page.request.get(shown_at)
    token = {"csrfmiddlewaretoken": cookie_of(page, "csrftoken")}
    answer = page.request.post(action, form=fields | token, max_redirects=0)
    assert answer.status == 302, answer.text()
    return answer.headers["location"]


def make_account(page, username=None):
    passwords = dict.fromkeys(["password1", "password2"], PASSWORD)
    fields = {"username": username or uuid4().hex, **passwords}
    send_form(page, "/accounts/signup/", "/accounts/signup/", fields)


def name_player(page, name=None):
    """Take a name that no other test has. It is kept as `page.name`."""
    page.name = name or next(_NAMES)
    site = page.request.get("/lobby/").url.partition("/lobby/")[0]
    page.player = Visitor.returning(site, cookie_of(page, "sessionid"))

    async def rename():
        async with aclosing(await page.player.lobby()) as lobby:
            await lobby.do("rename", name=page.name)

    _run(rename())


def make_online_game(x, o, clock, played=""):
    """For two pages whose players have been named. Returns the game's id."""

    async def invite():
        async with aclosing(await x.player.lobby()) as lobby:
            return await lobby.do("invite", terms={"side": "x", "clock": clock})

    async def play(moves):
        async with (
            aclosing(await x.player.table(game)) as first,
            aclosing(await o.player.table(game)) as second,
        ):
            for ply, move in enumerate(moves):
                mover = (first, second)[ply % 2]
                await mover.send("move", move=move, ply=ply)
                await mover.see(" ".join(moves[: ply + 1]))

    invitation = f"/invite/{_run(invite())}/"
    game = send_form(o, invitation, invitation, {}).split("/")[-2]
    if played:
        _run(play(played.split()))
    return game


def _run(coroutine):
    # Playwright's own loop has this thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()
