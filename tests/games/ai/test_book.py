import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import accumulate

import pytest

from games.ai import analyse, choose_move
from games.ai.book import look_up
from games.ai.book.__main__ import main
from games.ai.book.entries import SEARCH, read_book, shipped_path, write_book
from games.ai.book.growing import grow
from games.ai.review import review_move
from games.engine import Move, Position, Variant
from games.engine.grid import SYMMETRIES
from games.engine.symmetry import canonical, canonical_line, distinct_moves

each_variant = pytest.mark.parametrize("variant", Variant)


@cache
def shipped(variant):
    return read_book(shipped_path(variant), variant)


def image_of(move, squares):
    return Move(squares[move.board], squares[move.cell])


def scores_at(position):
    return {option.move: option.score for option in look_up(position).moves}


def walk(variant, rng):
    """Random moves, the better ones more often, up to the last position in the book."""
    moves, position = [], Position(variant)
    while True:
        options = look_up(position).moves
        move = options[min(int(rng.expovariate(0.5)), len(options) - 1)].move
        if not look_up(position := position.play(move)):
            return moves
        moves.append(move)


@each_variant
def test_every_image_of_a_line_finds_the_same_scores_on_the_same_cells(variant):
    rng, depths = random.Random(1), set()
    for _ in range(150):
        line = walk(variant, rng)
        depths.add(len(line))
        line = line[: rng.randint(0, len(line))] if rng.random() < 0.3 else line
        scores = scores_at(Position(variant).play(*line))
        for squares in SYMMETRIES:
            image = Position(variant).play(*(image_of(move, squares) for move in line))
            assert scores_at(image) == {image_of(m, squares): s for m, s in scores.items()}
            options = look_up(image).moves
            assert sorted(option.move for option in options) == list(image.legal_moves)
            assert options[0].score == max(scores.values())
            image.play(*rng.choice(options).line)
    assert max(depths) >= 7


def test_a_canonical_line_is_shared_by_its_images_and_begins_with_its_beginnings():
    rng = random.Random(2)
    for _ in range(200):
        line = [Move(rng.choice([4, 4, 0, 1, 8]), rng.randrange(9)) for _ in range(6)]
        images = {"".join(str(image_of(move, squares)) for move in line) for squares in SYMMETRIES}
        (key,) = set(map(canonical_line, images))
        assert key in images
        assert all(key.startswith(canonical_line(min(images)[:end])) for end in range(0, 12, 2))


@each_variant
def test_the_book_has_each_position_once_with_its_scores_backed_up(variant):
    book, reached = shipped(variant), {Position(variant)}
    assert len(book) == 2000
    assert len(book[Position(variant)]) == 15
    for position, options in book.items():
        assert sorted(option.move for option in options) == list(distinct_moves(position))
        for option in options:
            if (after := canonical(position.play(option.move))[0]) in book:
                reached.add(after)
                assert option.score == pytest.approx(1 - max(one.score for one in book[after]))
    assert reached == book.keys()


@each_variant
def test_the_books_last_scores_are_those_of_todays_search(variant):
    """A new net or search needs a new book."""
    position, options = list(shipped(variant).items())[-1]
    for option in options[:2]:
        found = analyse(position.play(option.move), SEARCH).verdict_on(option.move)
        assert option.score == round(found.score, 3)


@each_variant
@pytest.mark.parametrize(("level", "fewest_plies"), [(2, 3), (5, 6)])
def test_it_follows_the_lines_that_weak_and_strong_players_reach(variant, level, fewest_plies):
    def plies_in_book(seed):
        position = Position(variant)
        while look_up(after := position.play(choose_move(position, level, seed))):
            position = after
        return position.ply

    assert sum(map(plies_in_book, range(4))) >= 4 * fewest_plies


def grown(book, size, path):
    with ThreadPoolExecutor(2) as threads:
        for _ in grow(book, Variant.STANDARD, size, threads, search=20):
            write_book(book, path)
            yield path.read_text()


def test_a_run_that_was_stopped_resumes_to_the_same_book(tmp_path):
    *_, unbroken = grown({}, 110, tmp_path / "unbroken")
    stopped = grown({}, 110, path := tmp_path / "stopped")
    assert [len(next(stopped).splitlines()) for _ in range(3)] == [1, 16, 56]
    *_, resumed = grown(read_book(path, Variant.STANDARD), 110, path)
    assert resumed == unbroken


def test_the_command_leaves_a_whole_book_alone_and_refuses_a_damaged_one(tmp_path, capsys):
    first_lines = {v: shipped_path(v).read_text().splitlines(keepends=True)[0] for v in Variant}
    for variant, line in first_lines.items():
        (tmp_path / f"{variant}.txt").write_text(line)
    main([str(tmp_path), "--positions", "1"])
    assert (tmp_path / "standard.txt").read_text() == first_lines[Variant.STANDARD]
    assert capsys.readouterr().out.count("has 1 positions") == 2
    (tmp_path / "standard.txt").write_text("notes\n")
    with pytest.raises(SystemExit, match="cannot be read"):
        main([str(tmp_path)])
    assert (tmp_path / "standard.txt").read_text() == "notes\n"


@each_variant
def test_a_review_gives_the_books_scores(variant):
    line = list(map(Move.parse, ["b5", "e5", "e9"]))
    for position, move in zip(
        accumulate(line, Position.play, initial=Position(variant)), line, strict=False
    ):
        options = review_move(position, move).options
        expected = {str(move): round(100 * score, 1) for move, score in scores_at(position).items()}
        assert {option.move: option.score for option in options} == expected
        assert all(option.searched for option in options)
