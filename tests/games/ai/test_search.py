import doctest
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import pytest

import games.ai
from games.ai import Proof, analyse, search
from games.ai.kernels.tree import MIN_TREE_BYTES, new_tree
from games.ai.search import Searcher
from games.engine import Position, Variant
from tests.games.ai.puzzles.minimax import open_cells
from tests.vectors import ENDGAMES, GAMES, position_of, random_game
from tools.bench import search as bench

PROOFS = {1: Proof.WIN, 0: Proof.DRAW, -1: Proof.LOSS}


def wins_within(position, player, plies):
    """Plain minimax: whether this player can force a win in so many plies."""
    if position.outcome or plies == 0:
        return bool(position.outcome) and position.outcome.winner is player
    results = (wins_within(position.play(move), player, plies - 1) for move in position.legal_moves)
    return any(results) if position.turn is player else all(results)


@cache
def minimax(position):
    if position.outcome:
        return {position.turn: 1, None: 0, position.turn.other: -1}[position.outcome.winner]
    return max(-minimax(position.play(move)) for move in position.legal_moves)


def late_positions():
    for variant in Variant:
        for seed in range(40):
            moves = random_game(seed, variant)
            for plies_left in (2, 3, 4):
                yield Position(variant).play(*moves[:-plies_left])


def test_the_package_example():
    assert doctest.testmod(games.ai).failed == 0


def test_every_legal_move_is_scored_and_the_work_adds_up():
    position = Position().play("e1", "a5", "e9", "i5", "e5")
    analysis = analyse(position, 500)
    assert sorted(scored.move for scored in analysis.moves) == list(position.legal_moves)
    assert analysis.expansions == 500 == 1 + sum(scored.visits for scored in analysis.moves)
    assert analysis.best.merit == max(scored.merit for scored in analysis.moves)
    for scored in analysis.moves:
        assert 0 < scored.score < 1
        assert scored.proof is None
        assert not position.play(*scored.line).outcome


@pytest.mark.parametrize("tree_bytes", [search.TREE_BYTES, MIN_TREE_BYTES], ids=["roomy", "pruned"])
def test_proofs_agree_with_the_solved_endgames_and_their_lines_show_it(tree_bytes, monkeypatch):
    monkeypatch.setattr(search, "_idle_searchers", [Searcher(tree_bytes)])
    unproven = 0
    for endgame in ENDGAMES:
        position = position_of(endgame)
        analysis = analyse(position, 50_000)
        proven = [scored for scored in analysis.moves if scored.proof]
        unproven += not analysis.best.proof
        winners = {1: position.turn, 0: None, -1: position.turn.other}
        for scored in proven:
            exact = endgame["values"][str(scored.move)]
            assert (scored.proof, scored.score) == (PROOFS[exact], (exact + 1) / 2)
            assert position.play(*scored.line).outcome.winner is winners[exact]
    assert unproven <= (3 if tree_bytes == MIN_TREE_BYTES else 0)


@pytest.mark.parametrize("variant", Variant)
def test_proofs_agree_with_plain_minimax_as_a_game_goes_on(variant):
    searcher, checked = Searcher(MIN_TREE_BYTES), 0
    for seed in range(40):
        moves = random_game(seed, variant)
        for ply in range(len(moves) - 8, len(moves)):
            position = Position(variant).play(*moves[:ply])
            analysis = searcher.analyse(position, 2000)
            assert sorted(scored.move for scored in analysis.moves) == list(position.legal_moves)
            if open_cells(position) <= 8:
                for scored in analysis.moves:
                    exact = -minimax(position.play(scored.move))
                    winner = {1: position.turn, 0: None, -1: position.turn.other}[exact]
                    assert scored.proof is PROOFS[exact]
                    assert position.play(*scored.line).outcome.winner is winner
                    checked += 1
    assert checked >= 200


def test_a_position_has_a_proof_only_once_its_own_result_is_known():
    doubtful_draws = 0
    for endgame in ENDGAMES:
        position, exact = position_of(endgame), PROOFS[max(endgame["values"].values())]
        for expansions in 3, 30, 300:
            analysis = analyse(position, expansions)
            assert analysis.proof in (None, exact)
            doubtful_draws += analysis.best.proof is Proof.DRAW and not analysis.proof
        assert analyse(position, until_proven=True).proof is exact
    assert doubtful_draws


def test_a_quick_win_is_preferred():
    checked = 0
    for position in late_positions():
        player = position.turn
        if not wins_within(position, player, 1) and wins_within(position, player, 3):
            assert wins_within(position.play(analyse(position, 5000).best.move), player, 2)
            checked += 1
    assert checked >= 10


def test_a_lost_game_is_not_given_up_at_once():
    checked = 0
    for position in late_positions():
        analysis, winner = analyse(position, 5000), position.turn.other
        at_once = [wins_within(position.play(each.move), winner, 1) for each in analysis.moves]
        if analysis.best.proof is Proof.LOSS and any(at_once) and not all(at_once):
            assert not at_once[0]
            checked += 1
    assert checked >= 10


def test_a_search_stops_when_asked_and_still_scores_every_move():
    analysis = analyse(Position(), should_stop=lambda: True)
    assert (analysis.expansions, len(analysis.moves)) == (1, 81)


def test_being_polled_does_not_change_a_search():
    assert analyse(Position(), 3000, should_stop=lambda: False) == analyse(Position(), 3000)


def test_a_depth_limit_ends_the_search():
    analysis = analyse(Position().play("e5"), 50_000, depth=5)
    assert len(analysis.best.line) >= 5
    assert analysis.expansions < 50_000


def test_a_search_outlasts_a_full_tree_which_is_then_used_again(monkeypatch):
    position = Position().play("e5", "e1", "a1")
    roomy = analyse(position, 40_000)
    monkeypatch.setattr(search, "_idle_searchers", [Searcher(MIN_TREE_BYTES)])
    cramped = analyse(position, 40_000)
    assert cramped != roomy
    assert cramped.expansions == 40_000 == 1 + sum(scored.visits for scored in cramped.moves)
    assert cramped.best.score == pytest.approx(roomy.best.score, abs=0.02)
    assert analyse(position, 40_000) == cramped
    assert len(search._idle_searchers) == 1


@pytest.mark.parametrize("plies", [1, 2])
def test_a_searcher_builds_on_its_last_search_of_the_same_game(plies):
    searcher, position = Searcher(), Position().play("e5", "e1", "a1")
    later = position.play(*searcher.analyse(position, 5000).best.line[:plies])
    assert sum(scored.visits for scored in searcher.analyse(later, 1).moves) > 1
    assert sum(scored.visits for scored in analyse(later, 1).moves) == 0


def test_a_searcher_starts_afresh_on_any_other_position():
    searcher, position = Searcher(), Position().play("e5", "e1", "a1")
    other_variant = replace(position.play("a5"), variant=Variant.MOST_BOARDS)
    for other in (position, Position().play("e5"), position.play("a5", "e9", "i9"), other_variant):
        searcher.analyse(position, 500)
        assert searcher.analyse(other, 500) == analyse(other, 500)


def test_an_answer_does_not_depend_on_who_asked_before():
    position = Position().play("e5", "e1", "a1")
    later = position.play(analyse(position, 2000).best.move)
    assert analyse(later, 500) == Searcher().analyse(later, 500)


def test_the_bench_prints_its_speed(capsys):
    bench.main(["--expansions", "100"])
    assert capsys.readouterr().out.splitlines()[-1].startswith("1,000 expansions in ")


def test_a_tree_too_small_to_prune_is_refused():
    with pytest.raises(ValueError, match="at least"):
        new_tree(MIN_TREE_BYTES - 1)


def test_searches_on_several_threads_do_not_disturb_each_other():
    positions = [
        Position(variant).play(*random_game(seed, variant)[:20])
        for variant in Variant
        for seed in range(8)
    ]
    alone = [analyse(position, 10_000) for position in positions]
    with ThreadPoolExecutor(max_workers=4) as pool:
        assert list(pool.map(lambda position: analyse(position, 10_000), positions)) == alone


def test_a_finished_game_is_refused():
    with pytest.raises(ValueError, match="the game is over"):
        analyse(position_of(GAMES[0]))
