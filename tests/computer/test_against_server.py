"""The browser's computer, held to the server's."""

import operator
import shutil
from collections import Counter
from dataclasses import replace

import pytest

from games.ai import LEVELS, analyse
from games.ai.ladder import RUNGS, nearest_rung
from games.ai.search import evaluate
from games.engine import Position, Variant
from tests.computer.node import ask, question
from tests.vectors import ENDGAMES, GAMES, position_of
from tools.calibration import browser_match

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")


def positions_in(games):
    for game in games:
        position = Position(game["variant"])
        for move in game["moves"].split():
            yield position
            position = position.play(move)


@pytest.fixture(scope="module")
def positions():
    found = list(positions_in(GAMES))
    assert {position.variant for position in found} == set(Variant)
    return found


def merits_in(analysis):
    return pytest.approx({str(each.move): each.merit for each in analysis.moves}, abs=1e-12)


def test_the_net_gives_exactly_the_same_scores(positions):
    both = [*positions, *(replace(position, forced_board=None) for position in positions)]
    scores = ask(question("score", position, board=i % 9) for i, position in enumerate(both))
    assert scores == [evaluate(position) for position in both]


@pytest.mark.parametrize("level", [1, 2])
def test_a_glance_sees_the_same_merits(positions, level):
    sample = positions[level::7]
    merits = ask(question("merits", position, level=level) for position in sample)
    assert merits == [merits_in(LEVELS[level].think(position)) for position in sample]


@pytest.mark.parametrize("rung", RUNGS[1:4])
def test_the_rungs_between_the_glancing_levels_see_the_same_merits(positions, rung):
    sample = positions[::23]
    merits = ask(
        question("merits", each, level={"rating": rung.ratings[each.variant]}) for each in sample
    )
    assert merits == [merits_in(rung.style.think(position)) for position in sample]


def test_every_creature_is_the_same_rung():
    named = [rung for rung in RUNGS if rung.creature]
    found = ask(question("rung", Position(), level=rung.creature) for rung in named)
    assert [RUNGS[index] for index in found] == named


def test_every_rating_finds_the_same_rung():
    cases = [(rating, variant) for rating in range(0, 3500, 5) for variant in Variant]
    found = ask(question("rung", Position(v), level={"rating": rating}) for rating, v in cases)
    assert [RUNGS[index] for index in found] == [nearest_rung(*case) for case in cases]


@pytest.mark.parametrize(("expansions", "stride"), [(6, 7), (20, 11), (300, 31)])
def test_a_search_sees_the_same_merits(positions, expansions, stride):
    sample, changes = positions[::stride], {"expansions": expansions}
    merits = ask(question("merits", position, level=5, changes=changes) for position in sample)
    expected = [merits_in(analyse(position, expansions)) for position in sample]
    # The server's table forgets a transposition when two positions meet in one slot.
    assert sum(map(operator.ne, merits, expected)) <= len(sample) / 50


def test_the_master_solves_every_endgame():
    chosen = ask(question("moves", position_of(each), level=5, count=3) for each in ENDGAMES)
    assert len(chosen) == 100
    for endgame, moves in zip(ENDGAMES, chosen, strict=True):
        assert {endgame["values"][move] for move in moves} == {max(endgame["values"].values())}


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_quick_level_plays_each_move_as_often(positions, level):
    draws, sample = 400, positions[20:200:45]
    chosen = ask(question("moves", each, level=level, count=draws) for each in sample)
    for position, moves in zip(sample, chosen, strict=True):
        expected = (str(LEVELS[level].think(position, seed).best.move) for seed in range(draws))
        surplus = Counter(moves)
        surplus.subtract(expected)
        assert max(map(abs, surplus.values())) < draws / 8


def test_only_the_beginner_misses_a_win_at_once():
    last = [Position(game["variant"]).play(*game["moves"].split()[:-1]) for game in GAMES]
    won = [each for each, game in zip(last, GAMES, strict=True) if each.turn == game["result"]]
    cases = [(level, position) for level in (1, 2, 3, 4) for position in won]
    chosen = ask(question("moves", position, level=level, count=10) for level, position in cases)
    careless = {
        level
        for (level, position), moves in zip(cases, chosen, strict=True)
        if not all(position.play(move).outcome for move in moves)
    }
    assert careless == {1}


def test_a_search_that_is_out_of_time_answers_from_its_first_slice():
    position = Position().play("e5")
    hurried = question("merits", position, level=5, limits={"timeLimitMs": 0})
    assert ask([hurried]) == [merits_in(analyse(position, 100))]


def test_a_search_stops_when_its_tree_is_full():
    (work,) = ask([question("work", Position(), expansions=10**9)])
    assert LEVELS[5].expansions < work["expansions"] < 10**6


def test_a_cancelled_search_stops():
    assert ask([question("cancelled", Position(), level=5)]) == ["AbortError"]


def test_a_match_is_resumed_where_it_stopped(tmp_path):
    record = tmp_path / "record.json"
    record.write_text("[[0.25, 0.75]]")  # no game ends so
    resumed = browser_match.play(3, Variant.MOST_BOARDS, 4, record)
    assert resumed == [[0.25, 0.75], *browser_match.play(3, Variant.MOST_BOARDS, 4, None)[1:]]
