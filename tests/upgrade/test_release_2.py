"""All that the second release stored is still there, and still works."""

import json
from contextlib import aclosing
from datetime import UTC, datetime, timedelta
from math import ceil

import pytest

from games.engine import Position
from tests.services import wait_until
from tests.upgrade.comparing import differences
from tests.upgrade.releases import RELEASE_2
from tests.upgrade.site import DOWNTIME

pytestmark = pytest.mark.parametrize("release", [RELEASE_2], ids=str)

LANDMARKS = RELEASE_2.landmarks
GAMES, ROOMS, TOURNAMENTS = LANDMARKS["games"], LANDMARKS["rooms"], LANDMARKS["tournaments"]


async def test_the_days_game_keeps_its_deadline_and_is_played_on_for_the_rating(site):
    otter, heron = site.player("Quiet Otter"), site.player("Brisk Heron")
    old, asked_at = LANDMARKS["last_snapshots"]["days"], datetime.now(UTC)
    async with (
        aclosing(await otter.table(GAMES["days"])) as x,
        aclosing(await heron.table(GAMES["days"])) as o,
    ):
        facts = {fact: old[fact] for fact in ("moves", "days_per_move", "rated", "running_clock")}
        assert differences(facts, x.game) == []
        outage = timedelta(milliseconds=x.game["outage_ms"])
        assert DOWNTIME <= outage <= asked_at - site.stopped_at + timedelta(seconds=15)
        deadline = site.stopped_at + timedelta(milliseconds=old["x"]["clock_ms"]) + outage
        told_at = deadline - timedelta(milliseconds=x.game["x"]["clock_ms"])
        # The stop was recorded to the second.
        assert asked_at - timedelta(seconds=1) <= told_at <= datetime.now(UTC)

        await x.send("move", move="i5", ply=4)
        await o.see("e5 e1 a5 e9 i5")
        await o.send("resign")
        ended = await x.next("snapshot", lambda game: game["result"] == "x")

    before, after = site.first_downloads["Quiet Otter"], otter.download()
    gain = round(after["days_rating"]["rating"]) - round(before["days_rating"]["rating"])
    assert (after["days_rating"]["games"], gain) == (2, ended["x"]["rating_change"])
    assert gain > 0


async def test_a_newcomer_takes_the_offer_that_was_left_in_the_lobby(site):
    newcomer = site.stranger()
    newcomer.fetch("/lobby/")
    async with aclosing(await newcomer.lobby()) as lobby:
        game_id = await lobby.do("accept", challenge=LANDMARKS["offer"])
    async with aclosing(await newcomer.table(game_id)) as seat:
        terms = {"variant": "most-boards", "days_per_move": 7, "o": {"name": "Amber Finch"}}
        assert differences(terms, seat.game) == []


async def test_friends_are_friends_and_a_request_and_a_link_still_stand(site):
    async with aclosing(await site.player("Brisk Heron").lobby()) as heron:
        assert friends_in(heron.state) == {"Quiet Otter": "friend", "Amber Finch": "asking"}
        ids = {one["player"]["name"]: one["player"]["id"] for one in heron.state["friends"]}
        # Only a friend can be challenged while away.
        assert await heron.do("challenge", player=ids["Quiet Otter"], terms={"clock": "7d"})
        await heron.do("befriend", player=ids["Amber Finch"])
        site.player("Stern Owl").post(LANDMARKS["friend_link"])
        await heron.send("sync")
        state = await heron.next("state", lambda state: len(state["friends"]) == 3)
    expected = {"Quiet Otter": "friend", "Amber Finch": "friend", "Stern Owl": "asking"}
    assert friends_in(state) == expected


async def test_a_subscription_gets_the_notification_that_waited_and_a_new_one(site):
    device, game = site.devices["Gentle Lynx"], GAMES["days_unannounced"]
    wait_until(lambda: device.notices)
    for ply, (name, move) in enumerate([("Gentle Lynx", "e5"), ("Loud Magpie", "e1")]):
        async with aclosing(await site.player(name).table(game)) as seat:
            await seat.send("visibility", hidden=True)
            await seat.send("move", move=move, ply=ply)
            await seat.next("snapshot", lambda game, move=move: move in game["moves"])
    wait_until(lambda: len(device.notices) > 1)
    expected = [{"kind": kind, "url": f"/play/{game}/"} for kind in ("accepted", "turn")]
    assert differences(expected, device.notices) == []


async def test_the_closed_room_is_still_closed_and_its_host_still_runs_it(site):
    code = ROOMS["class"]
    async with (
        aclosing(await site.player("Mossy Newt").lobby()) as host,
        aclosing(await site.player("Pale Ibis").lobby()) as member,
        aclosing(await site.player("Gentle Lynx").lobby()) as removed,
    ):
        room = {
            "code": code,
            "host": host.state["me"]["id"],
            "closed": True,
            "members": [{"name": "Mossy Newt"}, {"name": "Desk Two"}],
            "removed": [{"name": "Gentle Lynx"}],
        }
        lines = [{"text": "Welcome, class"}, {"text": "Grüezi! 🐦"}]
        assert differences({"rooms": [room], "lines": lines}, host.state) == []

        from_outside = await removed.do("invite", terms={"clock": "3d"})
        assert (await refusal(member, "accept", challenge=from_outside))["code"] == "unavailable"
        assert (await refusal(member, "say", chat=code, text="Psst"))["code"] == "presets-only"
        assert (await refusal(removed, "join-room", code=code))["code"] == "not-allowed"
        await host.do("set-room", room=code, chat="free")
        await member.do("say", chat=code, text="Psst")


async def test_the_running_tournament_pairs_again_and_scores_its_game_in_progress(site):
    async with (
        aclosing(await site.player("Drowsy Vole").lobby()) as vole,
        aclosing(await site.player("Bold Stoat").lobby()),
    ):
        await vole.send("sync")
        paired = await vole.next("state", lambda state: state["live_games"])
    games = site.stranger().read(f"/tournaments/{TOURNAMENTS['running']}/games/")
    assert f"/play/{paired['live_games'][0]['id']}/" in games

    async with (
        aclosing(await site.player("Swift Marten").table(GAMES["live"])) as x,
        aclosing(await site.player("Merry Wren").table(GAMES["live"])) as o,
    ):
        await o.send("move", move="e9", ply=3)
        await x.see("e5 e1 a5 e9")
        await x.send("resign")
        await o.next("snapshot", lambda game: game["result"] == "o")
    assert standings(site, "running")[1:] == [
        '1,"Drowsy Vole",2,1,0,0',
        '2,"Merry Wren",2,1,0,0',
        '3,"Swift Marten",0,0,0,1',
        '4,"Bold Stoat",0,0,0,1',
    ]


def test_the_finished_tournament_keeps_its_standings_and_its_games(site):
    assert standings(site, "finished") == RELEASE_2.read("standings.csv").splitlines()
    games = site.stranger().read(f"/tournaments/{TOURNAMENTS['finished']}/games/")
    assert "Friday arena" in games
    assert f"/play/{GAMES['arena']}/" in games


@pytest.mark.parametrize("game", ["solo_left", "solo_at_stake"])
async def test_the_computer_replies_in_an_unfinished_game_and_the_solo_rating_stands(site, game):
    finch, old = site.player("Amber Finch"), recorded_download(site, "Amber Finch")
    (moves,) = (one["moves"].split() for one in old["games"] if one["id"] == GAMES[game])
    async with aclosing(await finch.table(GAMES[game])) as seat:
        assert seat.game["moves"] == moves
        move = str(Position().play(*moves).legal_moves[0])
        await seat.send("move", move=move, ply=len(moves))
        replied = await seat.next("snapshot", lambda game: len(game["moves"]) == len(moves) + 2)
    assert replied["moves"][:-1] == [*moves, move]
    assert finch.download()["solo_rating"]["rating"] == old["solo_rating"]["rating"] == 396


def test_practice_offers_the_exercise_that_is_due_and_not_the_one_that_waits(site):
    finch, due = site.player("Amber Finch"), f"/puzzles/{GAMES['imported']}-2/"
    assert finch.fetch("/practice/next/").url == site.url + due
    answer = finch.ask(f"{due}move/", line="", move="e9")
    assert differences({"isRight": True, "standing": {"due": 1, "waiting": 1}}, answer) == []


def test_the_recovery_code_resets_the_password(site):
    new = "another password for tests"
    form = {"code": LANDMARKS["recovery_code"], "password1": new, "password2": new}
    site.stranger().post("/accounts/recover/", username="shy-badger", **form)
    badger = site.stranger()
    badger.post("/accounts/login/", login="shy-badger", password=new)
    assert badger.download()["player"]["name"] == "Shy Badger"


async def test_the_ban_holds_and_keeps_its_end_and_its_reason(site):
    async with aclosing(await site.player("Sly Weasel").open("/ws/lobby/")) as lobby:
        refused = await lobby.next("refused")
    end = datetime.fromisoformat(recorded_download(site, "Sly Weasel")["player"]["banned_until"])
    assert refused["code"] == "banned"
    days = ceil((end - datetime.now(UTC)) / timedelta(days=1))
    assert f"That ends within {days} days." in refused["message"]
    assert "Rude in class" in refused["message"]


async def test_the_mute_holds_and_the_moderators_log_is_kept(site):
    game = GAMES["days_resigned_offline"]
    async with aclosing(await site.player("Loud Magpie").lobby(game)) as magpie:
        assert (await refusal(magpie, "say", chat=game, text="Good luck!"))["code"] == "muted"
    log = site.player("Stern Owl").read("/admin/admin/logentry/")
    assert "Banned for 7 days. Rude in class" in log


async def refusal(lobby, kind, /, **fields):
    await lobby.send(kind, **fields)
    while (answer := await lobby.receive())["type"] != "refused":
        assert answer["type"] != "done", answer
    return answer


def friends_in(state):
    return {friend["player"]["name"]: friend["standing"] for friend in state["friends"]}


def standings(site, tournament):
    path = f"/tournaments/{TOURNAMENTS[tournament]}/standings.csv"
    return site.stranger().read(path).splitlines()


def recorded_download(site, name):
    return json.loads(site.recorded(RELEASE_2.downloads[name]))
