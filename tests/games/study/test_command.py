import io
import json
import os
import re
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from games.engine import Position, format_fen
from tests.games.ai.reviewed_games import BEFORE_G9
from tests.server import PROJECT
from tests.vectors import ENDGAMES

COMMAND = [sys.executable, PROJECT / "manage.py", "review", "-"]
INHERITED = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}


def cave_review(tmp_path, text, *options):
    (tmp_path / "games.txt").write_text(text)
    printed = io.StringIO()
    call_command("review", tmp_path / "games.txt", *options, stdout=printed)
    return printed.getvalue()


def test_json_lists_each_game(tmp_path):
    first, second = json.loads(cave_review(tmp_path, "e5 e1 1-0\n4 4", "--json"))
    assert (first["variant"], first["moves"], first["result"]) == ("standard", ["e5", "e1"], "x")
    assert (second["variant"], second["moves"], second["result"]) == ("most-boards", ["e5"], None)
    assert [move["played"]["move"] for move in first["review"]["moves"]] == ["e5", "e1"]


def test_text_gives_the_moves_the_result_and_each_fault(tmp_path):
    printed = cave_review(tmp_path, f"{ENDGAMES[0]['moves']} e3")
    assert "Moves: 1. h1 a1 2. a4 d2" in printed
    assert "Result: unfinished" in printed
    assert "26... e3 (blunder, the turning point): e3 " in printed
    assert "Better was e9, a proven win: e9" in printed


def test_a_fault_comes_with_its_refutation_and_only_searched_moves_pass_as_good(tmp_path):
    before = Position().play(*BEFORE_G9.split())
    record = f"{format_fen(before)} g9"
    follows = re.search("What follows: (g9 .*)", cave_review(tmp_path, record))[1]
    assert before.play(*follows.split()).outcome.result == "o"
    (game,) = json.loads(cave_review(tmp_path, record, "--json"))
    good = [option for option in game["review"]["moves"][0]["options"] if not option["grade"]]
    assert {(option["searched"], option["proof"]) for option in good} == {(True, "draw")}


def test_a_bot_is_labelled(tmp_path):
    printed = cave_review(tmp_path, '[X "Wren"] [O "Toe"] [XType "human"] [OType "bot"] e5')
    assert "Game 1: Wren against Toe (bot) (standard)" in printed


def test_a_reader_that_stops_early_causes_no_traceback():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(COMMAND, env=INHERITED, **pipes) as review:
        review.stdout.close()
        _, errors = review.communicate(b"e5 e1")
    assert (review.returncode, errors) == (1, b"")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"absent\.uttt cannot be read"):
        call_command("review", tmp_path / "absent.uttt")


@pytest.mark.parametrize(
    ("text", "status", "out", "error"),
    [('[X "決勝"] ee ea', 0, b"?? against O", b""), ("e5 * e5 a1", 1, b"", b"Game 2, move 2, a1")],
)
def test_it_reads_standard_input_and_needs_no_data_folder(text, status, out, error):
    environment = {"CAVE_DATA_DIR": f"{os.devnull}/data", "PYTHONIOENCODING": "ascii"}
    ran = subprocess.run(
        COMMAND, input=text.encode(), capture_output=True, env=INHERITED | environment
    )
    assert ran.returncode == status
    assert out in ran.stdout
    assert error in ran.stderr
    assert not (ran.stdout and ran.stderr)
