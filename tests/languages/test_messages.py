"""What a translator will be given, and what programs get once there is a translation."""

import re
from contextlib import aclosing
from urllib.error import HTTPError

import pytest

from tests.languages.pseudo import LANGUAGE, accented, extract_messages, pseudo_site
from tests.languages.reading import without_isolates
from tests.visitor import Visitor

pytestmark = pytest.mark.xdist_group("languages")

ASKING = {"Accept-Language": LANGUAGE}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with pseudo_site(tmp_path_factory.mktemp("pseudo")) as running:
        yield running


def test_every_message_is_whole_and_names_its_arguments():
    for catalogue in extract_messages().values():
        assert len(catalogue) > 100
        for entry in catalogue:
            for text in filter(None, [entry.msgid, entry.msgid_plural]):
                assert not re.search(r"%[sd]|\{\d*\}", text), entry
                assert not re.search(r"^[\s,.]|[\s,]$|^(and|or) ", text), entry


def test_the_rules_own_errors_are_translated_with_their_arguments(site):
    with pytest.raises(HTTPError) as refusal:
        Visitor(site.url).fetch("/analysis/?moves=e5,a1", headers=ASKING)
    isolated = {"side": "\u2068O\u2069", "letter": "\u2068e\u2069"}
    cause = accented("%(side)s has to play in board %(letter)s") % isolated
    assert cause in refusal.value.read().decode()


async def test_each_socket_has_its_own_language_and_snapshots_stay_english(site):
    player = await Visitor.guest(site.url)
    game_id = player.start_computer_game(1)
    for query, worded in ("", str), (f"?language={LANGUAGE}", accented), ("?language=zz", str):
        async with aclosing(await player.open(f"/ws/play/{game_id}/{query}")) as socket:
            game = (await socket.next("welcome"))["game"]
            assert (game["o"]["name"], game["level_name"]) == ("Computer, level 1", "Beginner")
            assert (game["o"]["stand_in"], game["level"]) == ("computer", 1)
            await socket.send("undo", ply=0)
            message = (await socket.next("refused"))["message"]
            assert message == worded("You have no move to take back.")
    record = player.fetch(f"/play/{game_id}/export/", headers=ASKING).body
    assert b'[O "Computer, level 1"]' in record


async def test_two_players_read_one_challenge_each_in_their_own_language(site):
    english, other = await Visitor.guest(site.url), await Visitor.guest(site.url)
    async with (
        aclosing(await english.lobby()) as asker,
        aclosing(await other.open(f"/ws/lobby/?language={LANGUAGE}")) as asked,
    ):
        opponent = (await asked.next("state"))["me"]["id"]
        await asker.send("challenge", player=opponent, terms={"side": "x"})
        states = [await one.next("state", lambda s: s["challenges"]) for one in (asker, asked)]
    assert [without_isolates(state["challenges"][0]["terms"]) for state in states] == [
        "5 minutes each, plus 3 seconds a move · you play X",
        accented("5 minutes each, plus 3 seconds a move · you play O"),
    ]
