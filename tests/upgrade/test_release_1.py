"""All that the first release stored is still there, and what it left unfinished can be finished."""

from contextlib import aclosing
from copy import deepcopy
from datetime import UTC, datetime

import pytest

from games.engine import Position
from tests.services import wait_until
from tests.upgrade.comparing import differences
from tests.upgrade.releases import RELEASE_1
from tests.upgrade.site import DOWNTIME

pytestmark = pytest.mark.parametrize("release", [RELEASE_1], ids=str)

LANDMARKS = RELEASE_1.landmarks
GAMES, ROOMS = LANDMARKS["games"], LANDMARKS["rooms"]
#: Covers the moments around the stop, and the time that players are given to reconnect.
LEEWAY_MS = 15_000


def test_a_guest_who_signed_in_is_still_that_account(site):
    history = site.player("Quiet Otter, on a second device").read("/history/")
    for game in "best_score", "rated", "live", "uploaded":
        assert f"/play/{GAMES[game]}/" in history


def test_the_best_score_is_on_the_leaderboard(site):
    leaderboard = site.stranger().read("/leaderboards/?level=1&variant=standard")
    assert "Quiet Otter" in leaderboard
    assert f"/play/{GAMES['best_score']}/" in leaderboard


def test_the_review_finds_the_blunder_and_its_puzzle_can_be_solved(site):
    finch, game = site.player("Amber Finch"), GAMES["imported"]
    puzzle = f"/puzzles/{game}-2/"  # the third move, e3, threw away a proven win by e9
    assert puzzle in finch.read("/practice/")

    assert "Copper Fox" in finch.read(f"/play/{game}/review/")
    # A changed reviewer starts again, so only what any reviewer must find is checked.
    review = wait_until(lambda: finch.ask(f"/play/{game}/review/progress/").get("review"))
    played = [move["played"] for move in review["moves"]]
    assert [verdict["move"] for verdict in played] == ["a6", "f5", "e3", "e9", "i3", "b5"]
    assert played[2]["grade"] == "blunder"

    assert puzzle in finch.read("/practice/")
    answer = finch.ask(f"{puzzle}move/", line="", move="e9")
    assert answer["isRight"]
    assert differences({"rating": 748, "streak": 1}, answer["standing"]) == []


async def test_a_room_keeps_its_members_and_its_chat_and_a_block_still_hides_lines(site):
    finch, newt = site.player("Amber Finch"), site.player("Mossy Newt")
    chat = [
        ("Amber Finch", "Welcome to the pond"),
        ("Mossy Newt", "Ça va? 🐸 <b>hello</b>"),
        ("Loud Magpie", "You are all terrible at this"),
        ("Mossy Newt", "Anyone for a game?"),
    ]
    async with aclosing(await finch.lobby()) as blocker, aclosing(await newt.lobby()) as other:
        (room,) = other.state["rooms"]
        assert room["code"] == ROOMS["pond"]
        members = [member["name"] for member in room["members"]]
        assert members == ["Amber Finch", "Mossy Newt", "Loud Magpie", "Quiet Otter"]
        assert lines_in(other.state) == chat
        assert lines_in(blocker.state) == [line for line in chat if line[0] != "Loud Magpie"]

        await other.do("say", chat=room["code"], text="We are back")
        await other.send("sync")
        assert lines_in(await other.next("state")) == [*chat, ("Mossy Newt", "We are back")]


async def test_a_games_chat_is_kept(site):
    async with aclosing(await site.player("Quiet Otter").lobby(GAMES["live"])) as lobby:
        assert ("Brisk Heron", "Good luck!") in lines_in(lobby.state)


def test_a_moderator_signs_in_with_the_old_password_and_reads_the_report(site):
    moderator = site.stranger()
    moderator.post(
        "/admin/login/?next=/admin/", username="moderator", password=LANDMARKS["password"]
    )
    report = moderator.read("/admin/lobby/report/1/change/")
    evidence = ["Loud Magpie", "Abusive messages", "Rude in our room", "You are all terrible"]
    for words in evidence:
        assert words in report


async def test_the_rated_game_resumes_where_it_stood_and_is_played_to_its_end(site):
    otter, heron = site.player("Quiet Otter"), site.player("Brisk Heron")
    async with (
        aclosing(await heron.table(GAMES["live"])) as o,
        aclosing(await otter.table(GAMES["live"])) as x,
    ):
        old = deepcopy(LANDMARKS["last_snapshot"])
        # A page that stayed open drops any snapshot that is older than the last it showed.
        assert x.game["version"] >= old.pop("version")
        up_for_ms = (datetime.now(UTC) - site.stopped_at - DOWNTIME).total_seconds() * 1000
        spent_ms = old["x"].pop("clock_ms") - x.game["x"]["clock_ms"]
        assert -LEEWAY_MS <= spent_ms <= up_for_ms + LEEWAY_MS
        del old["given_back_ms"], old["clock_starts_in_ms"]
        assert differences(old, x.game) == []

        moves = old["moves"]
        while not (position := Position().play(*moves)).outcome:
            mover, opponent = (x, o) if position.turn == "x" else (o, x)
            move = str(position.legal_moves[0])
            await mover.send("move", move=move, ply=len(moves))
            moves.append(move)
            ended = await opponent.see(" ".join(moves))

    assert ended["result"] == position.outcome.result
    for side, name in ("x", "Quiet Otter"), ("o", "Brisk Heron"):
        before, after = site.first_downloads[name]["rating"], site.player(name).download()["rating"]
        assert after["games"] == 2
        assert round(after["rating"]) - round(before["rating"]) == ended[side]["rating_change"] != 0


async def test_the_computer_replies_in_its_unfinished_game(site):
    async with aclosing(await site.player("Amber Finch").table(GAMES["computer"])) as seat:
        assert seat.game["moves"] == ["g7", "g1", "a5"]
        await seat.send("move", move="e5", ply=3)
        replied = await seat.next("snapshot", lambda game: len(game["moves"]) == 5)
    assert replied["moves"][:4] == ["g7", "g1", "a5", "e5"]


async def test_a_newcomer_takes_the_open_invitation_on_its_terms(site):
    newcomer, link = site.stranger(), f"/invite/{LANDMARKS['invitation']}/"
    assert "Mossy Newt" in newcomer.read(link)
    game_id = newcomer.post(link).url.split("/")[-2]
    async with aclosing(await newcomer.table(game_id)) as seat:
        terms = {"variant": "most-boards", "o": {"name": "Mossy Newt", "clock_ms": 180_000}}
        assert differences(terms, seat.game) == []
        await seat.send("move", move="e5", ply=0)
        await seat.see("e5")


def lines_in(state):
    return [(line["author"]["name"], line["text"]) for line in state["lines"]]
