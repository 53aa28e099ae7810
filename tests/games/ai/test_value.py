import gzip
from dataclasses import replace

import numba
import numpy as np
import pytest

from games.ai.browser import data_files
from games.ai.kernels import inputs, rules, symmetry, value, vectors
from games.ai.kernels.value import HIDDEN, SECOND
from games.ai.nets import load_weights, save_weights, shipped_net, shipped_path
from games.ai.search import analyse, evaluate
from games.engine import Move, Position, Variant
from tests.vectors import random_game

QUARTER_TURN, MIRROR = (2, 5, 8, 1, 4, 7, 0, 3, 6), (2, 1, 0, 5, 4, 3, 8, 7, 6)

list_inputs = numba.njit(inputs.list_inputs)


def inputs_on(position):
    active = np.zeros(inputs.MAX_INPUTS, np.int16)
    return active[: list_inputs(rules.state_of(position), active)]


def moved(moves, images):
    return [Move(images[move.board], images[move.cell]) for move in moves]


def positions_of(variant, games):
    for seed in range(games):
        position = Position(variant)
        for move in random_game(seed, variant):
            yield position
            position = position.play(move)


def squared(sums):
    return sums.clip(0, vectors.UNIT_SCALE) ** 2 * vectors.SQUARE_SCALE // vectors.UNIT_SCALE**2


def fresh_score(position):
    """The net from its definition, in wide integers, with nothing remembered."""
    net, target = shipped_net(position.variant), rules.state_of(position)["target"]
    kind, images = symmetry.KIND_OF[target], symmetry.IMAGES[inputs_on(position)]
    sums = net.hidden[images[:, symmetry.ORDERS[target, 0]]].sum(axis=0, dtype=np.int64).ravel()
    assert np.abs(sums).max() < 2**15
    sums = net.second[kind] @ squared(sums) + net.second_bias[kind]
    units = squared(sums * vectors.UNIT_SCALE // value.SUM_SCALE)
    logits = (net.output[kind] @ units + net.output_bias[kind]) / value.SUM_SCALE
    return 1 / (1 + np.exp(-logits[value.SCORE]))


def test_inputs_describe_prospects_from_the_movers_side():
    # X has taken board e, and must play in board b, where O has b1 and b9. So b5 is an exit.
    on = set(inputs_on(Position().play("e1", "a5", "e9", "i5", "e5", "b1", "a2", "b9", "i2", "b2")))
    b, e = (inputs.BOARD + board * inputs.BOARD_INPUTS for board in (1, 4))
    pairs = {"b3": (1, 3), "b4": (1, 2), "b5": (1, 3), "b6": (1, 2), "b7": (1, 2), "b8": (0, 2)}
    cells = {
        32 * Move.parse(name).index + 16 * (name == "b5") + 4 * own + theirs
        for name, (own, theirs) in pairs.items()
    }
    assert {i - inputs.CELL for i in on if 9 * 32 <= i - inputs.CELL < 18 * 32} == cells
    assert {i for i in on if inputs.PLAYABLE_CELL <= i < inputs.BOARD} == {
        inputs.PLAYABLE_CELL + cell for cell in cells
    }
    worths, reaches = (2, 1), (1, 3)
    room = inputs.ROOM + 4 * 5 + 1  # five cells and an exit
    threats = inputs.THREATS + 4 * (4 * worths[0] + worths[1]) + 1  # only O can take it
    assert {i - b for i in on if b <= i < b + inputs.BOARD_INPUTS} == {
        *(role + each for role in (0, inputs.TO_PLAY) for each in (room, threats)),
        inputs.OWN_CHANCE + 4 * worths[0] + reaches[0],
        inputs.THEIR_CHANCE + 4 * worths[1] + reaches[1],
        inputs.CONTEST + 4 * 2 + 2,  # O has two winning cells, and two lines begun
    }
    assert {i for i in on if e <= i < e + inputs.BOARD_INPUTS} == {e + inputs.OWN_BOARD}


def test_symmetries_give_the_inputs_of_the_eight_mirrored_games():
    start = Position(Variant.MOST_BOARDS)
    for seed in range(10):
        moves, expected = random_game(seed, Variant.MOST_BOARDS)[:40], set()
        original = inputs_on(start.play(*moves))
        for images in [QUARTER_TURN, QUARTER_TURN, QUARTER_TURN, MIRROR] * 2:
            moves = moved(moves, images)
            expected.add(frozenset(inputs_on(start.play(*moves))))
        assert len(expected) == 8
        assert set(map(frozenset, symmetry.IMAGES[original].T)) == expected


@pytest.mark.parametrize("variant", Variant)
def test_turning_the_board_hardly_changes_its_score(variant):
    gaps = []
    for seed in range(40):
        moves = random_game(seed, variant)[:30]
        turned = Position(variant).play(*moved(moves, QUARTER_TURN))
        gaps.append(abs(evaluate(turned) - evaluate(Position(variant).play(*moves))))
    assert np.mean(gaps) < 0.01


@pytest.mark.parametrize("variant", Variant)
def test_remembered_rows_give_the_nets_score(variant):
    for position in positions_of(variant, games=30):
        for each in (position, replace(position, forced_board=None)):
            assert evaluate(each) == pytest.approx(fresh_score(each), abs=0.0005)


@pytest.mark.parametrize("variant", Variant)
def test_incremental_evaluation_equals_a_fresh_one(variant):
    compared = 0
    for position in positions_of(variant, games=20):
        for scored in analyse(position, expansions=1).moves:
            # A score of one half may be a bound: one side can no longer win.
            if not scored.proof and scored.score != 0.5:
                assert scored.score == np.float32(1 - evaluate(position.play(scored.move)))
                compared += 1
    assert compared > 5000


def test_a_layer_compiles_to_vector_instructions():
    @numba.njit
    def layer(sums, weights, results):
        units = vectors.activate(vectors.load(sums, HIDDEN))
        vectors.store(results, vectors.multiply(weights, units, SECOND))

    rng, results = np.random.default_rng(1), np.zeros(SECOND, np.int32)
    sums = rng.integers(-2000, 4000, HIDDEN, np.int16)
    weights = rng.integers(-999, 999, (SECOND, HIDDEN), np.int16)
    layer(sums, weights, results)
    assert np.array_equal(results, weights @ squared(sums.astype(np.int64)))
    code = layer.inspect_asm(layer.signatures[0])
    assert "pmaddwd" in code or "smlal" in code or "smull" in code  # x86 and Arm


@pytest.mark.parametrize("variant", Variant)
def test_the_net_errs_more_where_it_has_more_doubt(variant):
    evaluator, estimates, errors = value.new_evaluator(shipped_net(variant)), [], []
    for position in positions_of(variant, games=6):
        estimates.append(value.evaluate(evaluator, rules.state_of(position)))
        errors.append(abs(estimates[-1][value.SCORE] - analyse(position, 100).best.score))
    surer, less_sure = np.array_split(np.take(errors, np.argsort(estimates, 0)[:, value.DOUBT]), 2)
    assert less_sure.mean() > 2 * surer.mean()


@pytest.fixture
def weights():
    return load_weights(shipped_path(Variant.STANDARD))


@pytest.mark.parametrize("variant", Variant)
def test_shipped_weights_are_small_and_cannot_overflow_a_sum(variant):
    assert shipped_path(variant).stat().st_size <= 2_000_000
    assert len(gzip.compress(data_files()[f"{variant}.bin"])) <= 400_000
    net = shipped_net(variant)
    for rows, biases in (net.second, net.second_bias), (net.output, net.output_bias):
        heaviest = np.abs(rows).sum(axis=-1, dtype=np.int64) * vectors.SQUARE_SCALE + abs(biases)
        assert heaviest.max() < 2**31


def test_saved_weights_load_unchanged(tmp_path, weights):
    save_weights(weights, tmp_path / "net")
    assert all(map(np.array_equal, load_weights(tmp_path / "net"), weights))


def test_weights_of_another_shape_are_refused(tmp_path, weights):
    save_weights(weights._replace(hidden=weights.hidden[:-1]), tmp_path / "net")
    with pytest.raises(ValueError, match="shapes"):
        load_weights(tmp_path / "net")


def test_a_pickle_is_refused(tmp_path, weights):
    save_weights(weights._replace(output=weights.output.astype(object)), tmp_path / "net")
    with pytest.raises(ValueError, match="allow_pickle"):
        load_weights(tmp_path / "net")
