"""The browser's rules, against the vectors and against Python's."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from games.engine import Position, Variant, format_fen
from tests.vectors import GAMES, PERFT, random_game

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")


def ask(kind, cases):
    """rules.js in this folder has the kinds."""
    command = ["node", Path(__file__).with_name("rules.js"), kind]
    return json.loads(subprocess.check_output(command, input=json.dumps(cases), text=True))


def test_it_agrees_with_the_vectors():
    expected = [[g["legal_counts"], g["boards"], g["result"], g["reason"]] for g in GAMES]
    assert ask("game", GAMES) == expected
    assert ask("perft", PERFT) == [vector["nodes"] for vector in PERFT]


def test_it_agrees_with_python_on_random_games():
    cases, expected = [], []
    for variant in Variant:
        for seed in range(25):
            position = Position(variant)
            for move in random_game(seed, variant):
                cases.append([variant.value, format_fen(position), str(move)])
                position = position.play(move)
                result = position.outcome and position.outcome.result
                expected.append([" ".join(map(str, position.legal_moves)), position.boards, result])
    assert ask("move", cases) == expected
