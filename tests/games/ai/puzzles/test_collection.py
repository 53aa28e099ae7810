"""The shipped puzzles, and the commands that mine and prove them."""

import hashlib
import random
from dataclasses import replace

import pytest

from games.ai.puzzles import Goal, Puzzle, Theme, shipped_puzzles, solution
from games.ai.puzzles.__main__ import main
from games.ai.puzzles.collection import SHIPPED_PATH, read_puzzles, write_puzzles
from games.ai.puzzles.mining import KINDS, LONG, mine
from games.ai.puzzles.proof import faults
from games.engine import Move, Variant
from games.engine.grid import SYMMETRIES
from tests.games.ai.puzzles.minimax import open_cells, wins

PUZZLES = list(shipped_puzzles().values())
SAVES = [puzzle for puzzle in PUZZLES if puzzle.goal is Goal.SAVE]
SHORT = next(puzzle for puzzle in PUZZLES if puzzle.length == 2)


def of_kind(variant, length, goal=Goal.WIN):
    return [
        p for p in PUZZLES if (p.variant, min(p.length, LONG), p.goal) == (variant, length, goal)
    ]


def test_there_are_a_thousand_with_ids_of_their_own_and_plenty_of_each_kind():
    assert len(PUZZLES) == len(read_puzzles(SHIPPED_PATH)) >= 1000
    assert LONG >= 7
    assert min(len(of_kind(*kind)) for kind in KINDS) >= 50


def test_there_are_three_hundred_saves_and_plenty_of_each_theme():
    assert len(SAVES) >= 300
    assert min(len(of_kind(*kind, Goal.SAVE)) for kind in KINDS) >= 20
    assert min(sum(theme in puzzle.themes for puzzle in PUZZLES) for theme in Theme) >= 50


def test_the_first_releases_puzzles_keep_their_ids_lengths_and_estimates():
    released = sorted((p.id, p.length, p.rating) for p in PUZZLES if p.goal is Goal.WIN)
    assert hashlib.sha256(repr(released).encode()).hexdigest()[:16] == "23ca72d6a78190ef"


def test_a_file_with_no_themes_is_still_read_and_proven(tmp_path, capsys):
    write_puzzles([replace(SHORT, themes=())], tmp_path / "puzzles.txt")
    main(["prove", str(tmp_path / "puzzles.txt")])
    assert "proven" in capsys.readouterr().out


@pytest.mark.slow
def test_the_command_proves_every_shipped_puzzle(capsys):
    main(["prove"])
    assert capsys.readouterr().out == f"All {len(PUZZLES):,} puzzles are proven.\n"


@pytest.mark.parametrize(("variant", "length"), KINDS)
def test_a_plain_minimax_proves_a_sample(variant, length):
    # It is slow, so it gets those with the fewest cells left.
    drawn = random.Random(f"{variant} {length}").sample(of_kind(variant, length), 40)
    drawn.sort(key=lambda puzzle: open_cells(puzzle.position))
    for puzzle in drawn[: 8 if length < 5 else 1]:
        position, side = puzzle.position, puzzle.position.turn
        assert sum(wins(side, position.play(move)) for move in position.legal_moves) == 1
        assert wins(side, position, 2 * puzzle.length)
        assert not wins(side, position, 2 * puzzle.length - 2)


@pytest.mark.parametrize(("variant", "length"), KINDS)
def test_a_plain_minimax_proves_a_sample_of_the_saves(variant, length):
    drawn = sorted(of_kind(variant, length, Goal.SAVE), key=lambda one: open_cells(one.position))
    for puzzle in drawn[: 8 if length < 5 else 1]:
        position, side = puzzle.position, puzzle.position.turn
        saving = [
            move for move in position.legal_moves if not wins(side.other, position.play(move))
        ]
        assert saving == solution(position, Goal.SAVE)
        assert not wins(side, position)


@pytest.mark.parametrize("image", SYMMETRIES)
def test_a_turned_or_mirrored_puzzle_is_not_a_new_one(image):
    moves = (Move(image[move.board], image[move.cell]) for move in map(Move.parse, SHORT.moves))
    twin = replace(SHORT, history="".join(map(str, moves)))
    assert list(faults([SHORT, twin])) == [(twin, f"it is the same position as {SHORT.id}")]


@pytest.mark.parametrize(
    ("puzzle", "fault"),
    [
        (replace(SHORT, length=3), "its win takes 2, not 3"),
        (replace(SHORT, themes=(Theme.FINISH,)), "its themes are"),
        (replace(SHORT, themes=(Theme.SAVE,)), "it has .* saving moves|its saving move wins"),
        (replace(SAVES[0], length=2), "its slowest loss takes 1, not 2"),
        (replace(SAVES[0], themes=()), "it has 0 winning moves"),
        (replace(SHORT, history="e5e5"), "its game is not legal: e5 is already taken"),
        (Puzzle(Variant.STANDARD, 1, 900, "e5"), "cannot be proven"),
    ],
)
def test_the_command_names_a_false_puzzle(tmp_path, puzzle, fault):
    write_puzzles([puzzle], tmp_path / "puzzles.txt")
    with pytest.raises(SystemExit, match=f"Puzzle {puzzle.id} fails: .*({fault})"):
        main(["prove", str(tmp_path / "puzzles.txt")])


def test_a_position_with_no_win_is_no_puzzle():
    lost = replace(SHORT, history=f"{SHORT.history}{solution(SHORT.position)[0]}")
    assert list(faults([lost])) == [(lost, "it has 0 winning moves")]


def test_a_bad_file_is_refused(tmp_path):
    (tmp_path / "bad.txt").write_text("standard 1 900 e5\nstandard one 900 e5\n")
    for arguments, cause in (
        (["prove", tmp_path / "bad.txt"], "line 2 is not"),
        (["prove", tmp_path / "missing.txt"], "cannot be read"),
        (["mine", tmp_path], "cannot be written"),
    ):
        with pytest.raises(SystemExit, match=cause):
            main(list(map(str, arguments)))


@pytest.mark.parametrize("goal", Goal)
def test_mining_finds_proven_puzzles_and_repeats_with_its_seed(goal):
    one_run, another = mine(each=1, seed=3, goal=goal), mine(each=1, seed=3, goal=goal)
    found = [next(one_run) for _ in range(3)]
    assert {puzzle.goal for puzzle in found} == {goal}
    assert list(faults(found)) == []
    assert len({(puzzle.variant, min(puzzle.length, LONG)) for puzzle in found}) == 3
    assert next(another) == found[0]


def test_the_shipped_puzzles_are_replaced_only_when_that_is_asked_for(tmp_path, monkeypatch):
    shipped = tmp_path / "shipped.txt"
    monkeypatch.setattr("games.ai.puzzles.__main__.SHIPPED_PATH", shipped)
    monkeypatch.setattr("games.ai.puzzles.__main__.mine", lambda *options: [SHORT])
    with pytest.raises(SystemExit):
        main(["mine"])
    assert not shipped.exists()
    main(["mine", "--replace-shipped"])
    assert read_puzzles(shipped) == [SHORT]
