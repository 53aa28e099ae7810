"""The waits of things that a player does. Each function leaves the site much as it found it."""

import itertools
import re
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

from tests.vectors import SHORTEST_WIN
from tools.bench.waits.site import Browser

CLASS = 40
LIVE, BY_DAYS = {"side": "x", "clock": "10+5"}, {"side": "x", "clock": "3d"}
#: Past the opening, where fair play is checked.
MIDDLE_GAME = " ".join(SHORTEST_WIN.split()[:12])

_numbers = itertools.count()


def _id_in(address):
    return address.split("/")[2]


def _is_over(game):
    return game["reason"]


def _has(plies):
    return lambda game: len(game["moves"]) == plies


def _delete(site, game_id, wait=None):
    site.player.submit(wait, f"/history/{game_id}/delete/")


def _start(browser, wait, mode, level=1):
    form = {"mode": mode, "level": level, "side": "x", "variant": "standard"}
    return _id_in(browser.submit(wait, "/play/", form))


async def computer_game(site):
    game_id = _start(site.player, "start", "computer", "match")
    site.player.get("page", f"/play/{game_id}/")
    async with site.player.table("socket", game_id) as table:
        await table.change("move", "move", lambda game: game["moves"], move="e5", ply=0)
        await table.line.next("snapshot", _has(2))
        await table.ask("hint", "hint", "suggestion")
        await table.change("undo", "undo", _has(0), ply=2)
        await table.change("sync", "sync", _has(0))
        await table.change("resign", "resign", _is_over)
        over = await table.change("rematch", "offer", lambda game: game["rematch"], kind="rematch")
    site.player.get("page that asks to delete", f"/history/{game_id}/delete/")
    _delete(site, game_id, "delete")
    _delete(site, over["rematch"])


async def two_players(site):
    game_id = _start(site.player, "start", "same-device")
    async with site.player.table(None, game_id) as table:
        await table.ask("names", "names", "named", x="Ann", o="Bo")
    unsent = {"confirmed": 0, "moves": ["e5"]}
    site.player.post("unsent move", f"/play/{game_id}/unsent/", json=unsent)
    _delete(site, game_id)


async def upload(site):
    game = {"key": str(uuid4()), "variant": "standard", "assisted": False, "resigned": False}
    game |= {"level": 2, "computer_side": "o"}
    site.player.post("outbox's greeting", "/outbox/player/")
    for wait, moves in ("a new game", MIDDLE_GAME), ("its end", SHORTEST_WIN):
        answer = site.player.post(wait, "/play/upload/", json=game | {"moves": moves.split()})
    _delete(site, answer.json()["game"]["id"])


async def importing(site):
    text = f'[X "Ann"]\n[O "Bo"]\n[Date "2025.01.31"]\n\n{SHORTEST_WIN}'
    game_id = _id_in(site.player.submit("a game", "/import/", {"text": text}))
    site.player.get("page of sides", "/import/sides/")
    site.player.submit("sides", "/import/sides/", {"name": "Ann"})
    site.player.submit("one side", f"/play/{game_id}/review/side/", {"side": "o"})
    _delete(site, game_id)


async def study(site):
    review = f"/play/{site.facts.reviewed_game}/review/"
    assert "review" in site.player.post("a finished review", f"{review}progress/").json()
    site.player.post("turning point", f"{review}turning-point/")
    site.player.post("insights' progress", "/insights/progress/")
    position = {"moves": MIDDLE_GAME}
    site.player.post("check a position", "/analysis/position/", position)
    site.player.post("analysis", "/analysis/scores/", position)
    _delete(site, _id_in(site.player.submit("play on", "/analysis/play/", position | {"level": 1})))


async def training(site):
    facts = site.facts
    site.player.post("lesson", f"/learn/{facts.lesson}/answers/", {"answers": facts.lesson_answers})
    facts.fresh_puzzles.append(key := facts.fresh_puzzles.pop(0))
    for name, puzzle in ("puzzle", key), ("exercise", facts.exercise):
        site.player.post(f"{name}'s hint", f"/puzzles/{puzzle}/hint/")
        shown = site.player.post(f"{name}'s solution", f"/puzzles/{puzzle}/solution/").json()
        site.player.post(f"{name}'s move", f"/puzzles/{puzzle}/move/", {"move": shown["moves"][0]})


async def live_game(site):
    async with site.player.lobby() as own, site.rival.lobby() as theirs:
        challenge = await own.do(
            "challenge", "challenge", player=site.facts.rival_id, terms=LIVE | {"rated": True}
        )
        await theirs.do("accept", "accept", challenge=challenge)
        state = await own.line.next("state", lambda state: state["live_games"])
    game_id = state["live_games"][0]["id"]
    site.player.get("page", f"/play/{game_id}/")
    async with (
        site.player.table("socket", game_id) as x,
        site.rival.table(None, game_id) as o,
        site.player.lobby("chat's socket", f"/ws/lobby/{game_id}/") as chat,
    ):
        for ply, move in enumerate(SHORTEST_WIN.split()[:4]):
            await (x, o)[ply % 2].change("move", "move", _has(ply + 1), move=move, ply=ply)
        await chat.do("chat", "say", chat=game_id, text="Good luck!")
        await o.change(None, "offer", lambda game: game["offer"], kind="draw")
        await x.line.next("snapshot", lambda game: game["offer"])
        await x.change("decline", "decline", lambda game: game["offer_declined_by"])
        await x.change("offer a draw", "offer", lambda game: game["offer_by"] == "x", kind="draw")
        await o.line.next("snapshot", lambda game: game["offer_by"] == "x")
        await o.change("agree, which rates it", "accept", _is_over, kind="draw")


async def days_game(site):
    async with site.player.lobby() as own, site.rival.lobby() as theirs:
        challenge = await theirs.do(None, "challenge", player=site.facts.player_id, terms=BY_DAYS)
        site.player.get("home with a challenge", "/")
        answer = site.player.post("accept", f"/lobby/answer/{challenge}/", {"answer": "accept"})
        game_id = _id_in(answer.json()["url"])
        async with site.rival.table(None, game_id) as table:
            await table.change("move", "move", _has(1), move="e5", ply=0)
            await table.change("abort", "abort", _is_over)
        site.player.post("dismiss its news", f"/play/{game_id}/dismiss/")
        challenge = await theirs.do(None, "challenge", player=site.facts.player_id, terms=BY_DAYS)
        await own.do("decline", "decline", challenge=challenge)
        site.rival.post(None, f"/lobby/answer/{challenge}/", {"answer": "dismiss"})


async def lobby(site):
    rival, stranger = site.facts.rival_id, site.facts.stranger_id
    async with site.player.lobby("socket for calls", "/ws/calls/"):
        pass
    async with site.player.lobby("socket") as own, site.rival.lobby() as theirs:
        await own.ask("sync", "sync", "state")
        await own.do("search", "search", text="player")
        seek = await own.do("quick match", "quick-match", terms=LIVE)
        await own.do("cancel", "cancel", challenge=seek)
        invitation = await own.do("invite", "invite", terms=LIVE)
        site.rival.get("invitation's page", f"/invite/{invitation}/")
        site.player.get("invitation's QR code", f"/invite/{invitation}/qr.svg")
        await own.do(None, "cancel", challenge=invitation)
        await own.do("rename", "rename", name=f"Otter {next(_numbers)}")
        await own.do("allow challenges", "allow-challenges", source="anyone")
        await own.do("ask a friend", "befriend", player=rival)
        await own.do("withdraw from a friend", "unfriend", player=rival)
        await own.do("mute", "set-block", player=stranger, kind="mute")
        await own.do(None, "set-block", player=stranger, kind=None)
        await own.do("report", "report", player=rival, reason="name")
        await theirs.do(None, "say", chat=site.facts.room, text="Hello")
        await own.do("chat in a room", "say", chat=site.facts.room, text="Hello")


async def room(site):
    rival = site.facts.rival_id
    async with site.player.lobby() as own, site.rival.lobby() as theirs:
        code = await own.do("create", "create-room")
        await theirs.do("join", "join-room", code=code)
        await own.do("hide", "set-room", room=code, closed=True)
        await own.do("name a member", "rename-member", room=code, player=rival, name="Pupil")
        await own.do("remove", "remove-member", room=code, player=rival)
        await own.do("readmit", "readmit-member", room=code, player=rival)
        site.rival.submit("join by its link", f"/room/{code}/")
        await own.do("hand over", "hand-over-room", room=code, player=rival)
        await own.do("leave", "leave-room", room=code)
        await theirs.do(None, "leave-room", room=code)


async def tournament(site):
    page = site.player.submit("host", "/tournaments/")
    site.player.submit("join", page, {"do": "join", "own-name": "Pupil"})
    site.player.submit("rename", page, {"do": "rename", "own-name": "Sam"})
    sockets = f"/ws/tournaments/{_id_in(page)}/"
    async with site.player.socket("socket", f"{sockets}1/", "standings") as standings:
        await standings.ask("sync", "sync", "standings")
    async with site.player.socket("projector's socket", f"{sockets}projector/", "standings"):
        pass
    for action in "lock", "unlock", "start", "pause", "end":
        site.player.submit(action, page, {"do": action})
    shown = site.player.get(None, page).text
    named = {"entry": re.search(r'"rows": \[{"id": (\d+)', shown)[1], "called": "Sam B"}
    site.player.submit("correct a name", page, {"do": "rename-entrant", **named})
    site.player.submit("leave", page, {"do": "leave"})
    site.player.submit(
        "cancel", site.player.submit("again", page, {"do": "again"}), {"do": "cancel"}
    )


async def private_link(site):
    host, returned = Browser(site), Browser(site)
    page = host.submit(None, "/tournaments/")
    host.submit("replace", "/host/")
    link = re.search(r"/host/[\w-]+/", host.get("page", "/host/").text)[0]
    returned.get("open", link)
    returned.submit("take over", link)
    returned.submit(None, page, {"do": "cancel"})


async def settings(site):
    site.player.submit("rename", "/accounts/", {"name": f"Lynx {next(_numbers)}"})
    site.player.submit("show games", "/accounts/show-games/", {"show": "yes"})
    site.player.submit("show achievements", "/accounts/show-achievements/", {"show": "yes"})
    site.player.submit("language", "/language/", {"language": ""})
    site.player.post("a kind of alert", "/alerts/kinds/", {"kind": "turn", "wanted": "true"})
    site.player.post("alerts off", "/alerts/off/")


async def own_bot(site):
    made = site.player.post("make", "/bots/", {"name": f"Toe {next(_numbers)}"}).text
    fields = dict(re.findall(r'name="(bot|version)" value="(\w+)"', made))
    issued = site.player.post("new token", "/bots/", fields | {"do": "token"}).text
    bearer = {"Authorization": "Bearer " + re.search(r'data-token="([^"]+)', issued)[1]}
    async with Browser(site).socket("socket", "/ws/lobby/", "state", bearer) as bot:
        await bot.do("ready", "bot-ready")
    for action in "revoke", "delete":
        site.player.submit(action, "/bots/", fields | {"do": action})


async def signing_in(site):
    guest = Browser(site)
    game_id = _start(guest, "a newcomer's first game", "computer")
    fields = {"login": site.facts.username, "password": site.facts.password}
    guest.submit("with a guest's game", "/accounts/login/", fields)
    guest.submit("sign out", "/accounts/logout/")
    _delete(site, game_id)


async def signing_up(site):
    guest, password = Browser(site), site.facts.password
    _start(guest, None, "computer")
    fields = {"username": f"new{next(_numbers)}", "password1": password, "password2": password}
    guest.submit("sign up", "/accounts/signup/", fields)
    name = re.search(r'name="name" value="([^"]+)', guest.get(None, "/accounts/").text)[1]
    guest.get("page that asks to delete", "/accounts/delete/")
    guest.submit("delete the account", "/accounts/delete/", {"name": name})


async def class_of_40(site):
    """Until the last of them has the page."""
    pupils = [Browser(site) for _ in range(CLASS)]
    pages = {
        "home": "/",
        "lobby": "/lobby/",
        "puzzle": "/puzzles/",
        "import page": "/import/",
        "write a bot": "/bots/write/",
        "API, ratings": "/api/v1/leaderboards/ratings/",
    }
    with ThreadPoolExecutor(CLASS) as threads:
        for wait, path in pages.items():
            with site.timing(wait):
                list(threads.map(lambda pupil, path=path: pupil.get(None, path), pupils))


#: Those that leave something behind come last.
ACTIONS = [
    *(computer_game, two_players, upload, importing, study, training, settings, signing_in),
    *(
        signing_up,
        own_bot,
        lobby,
        room,
        tournament,
        private_link,
        days_game,
        live_game,
        class_of_40,
    ),
]
