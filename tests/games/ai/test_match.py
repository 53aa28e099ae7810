import math
import random
import re
import shlex
import sys

import pytest

from games.ai.match import openspiel
from games.ai.match.command import main
from games.ai.match.games import draw_openings, sound_opening
from games.ai.match.statistics import elo, shows_gain, summarise
from games.engine import Move, Variant
from tools.calibration.matches import play_pairs

PYTHON = shlex.quote(sys.executable)


@pytest.mark.parametrize(
    ("score", "difference"),
    [(0.5, 0), (10 / 11, 400), (1 / 101, -800), (1, math.inf), (0, -math.inf)],
)
def test_elo(score, difference):
    assert elo(score) == pytest.approx(difference)


def test_pairs_that_are_won_or_lost_whole_give_wilsons_interval():
    assert str(summarise([(1, 1)] * 8 + [(0, 0)] * 2)) == (
        "+16 =0 -4, score 80.0% (49.0% to 94.3%), Elo +241 (-7 to +488)"
    )


def test_the_interval_is_over_pairs_and_not_games():
    split = summarise([(1, 0)] * 50)
    swept = summarise([(1, 1), (0, 0)] * 25)
    assert (split.wins, split.losses) == (swept.wins, swept.losses)
    assert swept.low < split.low < 0.5 < split.high < swept.high


def test_a_clean_sweep_still_leaves_doubt():
    summary = summarise([(1, 1)] * 10)
    assert (summary.low, summary.high) == (pytest.approx(0.7225, abs=1e-4), 1)
    assert str(summary).endswith("Elo at least +166")
    assert str(summarise([(0, 0)] * 10)).endswith("Elo at most -166")


def test_the_interval_holds_the_true_score_about_95_times_in_100():
    rng, hits = random.Random(1), 0
    for _ in range(500):
        points = rng.choices([1, 0.5, 0], weights=[6, 2, 2], k=200)
        summary = summarise(list(zip(points[::2], points[1::2], strict=True)))
        hits += summary.low < 0.7 < summary.high
    assert 0.93 < hits / 500 < 0.99


@pytest.mark.parametrize(("win_rate", "right_verdict"), [(0.4, False), (0.4 + 0.0715, True)])
def test_the_sequential_test_is_seldom_wrong(win_rate, right_verdict):
    rng, verdicts = random.Random(1), []
    for _ in range(100):
        pairs = []
        while (verdict := shows_gain(pairs, gain=50)) is None:  # 50 Elo is 57.15%
            for _ in range(5):
                pairs.append(rng.choices([1, 0.5, 0], [win_rate, 0.2, 0.8 - win_rate], k=2))
        verdicts.append(verdict)
    assert verdicts.count(right_verdict) >= 90


@pytest.mark.parametrize(
    ("players", "verdict"), [("nodes:50 random", "accepted"), ("random nodes:50", "rejected")]
)
def test_a_clear_result_ends_a_match_early(players, verdict, capsys):
    main([*players.split(), "--games", "1000", "--gain", "50"])
    result, conclusion = capsys.readouterr().out.splitlines()
    assert int(re.search(r"(\d+) games", result)[1]) < 50
    assert conclusion == f"A gain of 50 Elo: {verdict}"


def test_sound_openings_answer_an_empty_board_in_its_own_cell():
    for seed in range(20):
        centre, reply, answer, *_ = sound_opening(random.Random(seed))
        assert centre == Move.parse("e5")
        assert answer == Move(reply.cell, reply.cell)


@pytest.mark.parametrize("variant", Variant)
def test_a_player_that_meets_itself_splits_every_pair(variant):
    def first_move(position, _):
        return position.legal_moves[0]

    openings = draw_openings("mixed", 10, random.Random(1))
    pairs = list(play_pairs(first_move, first_move, variant, openings))
    assert [sum(pair) for pair in pairs] == [1] * 10
    assert {(1, 0), (0, 1)} <= set(pairs)


@pytest.mark.parametrize("player", ["level:4", "nodes:200", "movetime:1"])
def test_the_command_reports_from_the_first_players_side(player, capsys):
    main([player, "random", "--games", "4"])
    assert f"{player} against random, standard, 4 games: +4 =0 -0" in capsys.readouterr().out


def test_a_seed_repeats_a_match_on_any_number_of_cores(capsys):
    for seed, jobs in "11", "13", "21":
        main(["level:1", "random", "--games", "30", "--seed", seed, "--jobs", jobs])
    first, again, other = capsys.readouterr().out.splitlines()
    assert first == again != other


def test_the_engine_plays_the_same_over_ugi(capsys, monkeypatch, pytestconfig):
    monkeypatch.chdir(pytestconfig.rootpath)
    for player in ("nodes:30", f"ugi:nodes=30,Level=0:{PYTHON} -m games.ai"):
        main([player, "nodes:20", "--games", "30", "--variant", "most-boards", "--review=0"])
    inside, outside = (line.split("games:")[1] for line in capsys.readouterr().out.splitlines())
    assert inside == outside


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["level:6"], "is not a player"),
        (["nodes:many"], "is not a whole number"),
        (["random", "--games", "3"], "must be even"),
        (["openspiel:40"], "requirements-bench.txt"),
        (["ugi:Level=2:engine"], "needs a limit"),
        (["ugi:fast:engine"], "NAME=VALUE"),
        (["ugi:nodes=1:./no-such-engine"], "cannot start"),
        (["codingame: "], "is not a player"),
        (["codingame:./no-such-bot"], "no such program"),
        (["codingame:cd bots && ./bot"], "No shell runs the command"),
        ([f"codingame:{shlex.quote(__file__)}"], "not executable"),
        ([f"codingame:{PYTHON} 'bot.py"], "no closing quotation"),
        ([f"codingame:{PYTHON}", "--variant", "standard"], "knows only the most-boards rules"),
        ([f"codingame:{PYTHON}", "--openings", "sound"], "begin on the empty board"),
        (["random", "--games", "1002", "--save", "games.uttt"], "at most 1000 games"),
    ],
)
def test_a_match_that_cannot_be_played_says_why(arguments, complaint, capsys, monkeypatch):
    monkeypatch.setattr(openspiel, "pyspiel", None)
    with pytest.raises(SystemExit) as exit_info:
        main(["random", *arguments])
    assert exit_info.value.code != 0
    assert complaint in capsys.readouterr().err
