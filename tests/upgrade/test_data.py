"""All that the first release stored is still there, and still works."""

import json
from contextlib import aclosing

import pytest

from tests.services import wait_until
from tests.upgrade.comparing import differences
from tests.upgrade.release import DOWNLOADS, GAMES, LANDMARKS, ROOMS, read_as_if_stopped_at


@pytest.mark.parametrize("name", DOWNLOADS)
def test_an_old_session_downloads_all_that_it_did(site, name):
    old = json.loads(read_as_if_stopped_at(site.stopped_at, DOWNLOADS[name]))
    del old["player"]["last_visit"]  # downloading is a visit
    assert differences(old, site.first_downloads[name]) == []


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


def lines_in(state):
    return [(line["author"]["name"], line["text"]) for line in state["lines"]]
