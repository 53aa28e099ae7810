from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest

from games.ai.kernels import selfplay, value
from games.ai.kernels.gradient import DOUBT_WEIGHT, Weights, add_gradient, new_workspace
from games.ai.nets import load_weights, make_net, shipped_net, shipped_path
from games.ai.train import loop
from games.ai.train.__main__ import main
from games.ai.train.checkpoints import Folder, Plan
from games.ai.train.examples import GAMES_PER_OPENING, Examples, self_play
from games.engine import Variant

VARIANT = Variant.STANDARD

# On one worker, the training kernels are compiled once.
pytestmark = pytest.mark.xdist_group("training")


@pytest.fixture(scope="module")
def examples():
    return self_play(shipped_net(VARIANT), VARIANT, 50, 30, np.random.default_rng(1))


@pytest.fixture
def weights():
    """The shipped ones have units beyond both clips, which new ones do not."""
    return load_weights(shipped_path(VARIANT))


def loss_and_gradient(weights, examples):
    gradient = Weights(*map(np.zeros_like, weights))
    return add_gradient(weights, *examples, gradient, new_workspace()), gradient


def run(plan, folder):
    progress = loop.first_progress(plan)
    with ThreadPoolExecutor(1) as pool:
        list(loop.train(plan, progress, Folder(folder, plan), pool))
    return progress


def command(folder, *options):
    output = folder.with_suffix(".npz")
    paths = "--folder", str(folder), "--output", str(output)
    main(["most-boards", "--rounds", "3", "--games", "6", *paths, *options])
    return load_weights(output).hidden.tobytes()


@pytest.mark.parametrize("layer", Weights._fields)
def test_gradients_match_finite_differences(examples, weights, layer):
    rng, step = np.random.default_rng(2), 2**-10
    batch = Examples(examples.states[::50].copy(), 1 - examples.targets[::50])
    slopes = getattr(loss_and_gradient(weights, batch)[1], layer).ravel()
    flat = getattr(weights, layer).ravel()
    for index in rng.choice(slopes.nonzero()[0], 40):
        original, losses = flat[index], []
        for nudge in (step, -step):
            flat[index] = original + nudge
            losses.append(loss_and_gradient(weights, batch)[0])
        flat[index] = original
        measured = (losses[0] - losses[1]) / (2 * step)
        assert slopes[index] == pytest.approx(measured, rel=0.01, abs=0.003)


def test_the_net_that_is_fitted_is_the_net_that_plays(examples, weights):
    evaluator, (states, targets) = value.new_evaluator(make_net(weights)), examples
    said = np.array([value.evaluate(evaluator, state) for state in states])
    cross_entropies = -(targets * np.log(said) + (1 - targets) * np.log(1 - said))
    # One at a time, so that each is read in the order that play takes.
    losses = [
        loss_and_gradient(weights, Examples(states[i : i + 1], targets[i : i + 1]))[0]
        for i in range(0, len(states), 5)
    ]
    assert losses == pytest.approx(cross_entropies[::5] @ [1, DOUBT_WEIGHT], abs=0.01)


def test_targets_take_in_their_share_of_hindsight():
    plies = np.zeros(5, selfplay.PLY)
    plies["hindsight"][[0, 2]] = 0.6, 0.9
    targets = np.array([0.5, 0.2, 0.5, 0, 0.7], np.float32)
    numba.njit(selfplay.blend_hindsight)(plies, targets)
    assert targets == pytest.approx([0.4 * 0.5 + 0.6 * 0.8, 0.2, 0.1 * 0.5 + 0.9 * 1, 0, 0.7])


def test_most_games_branch_off_a_whole_one():
    states, _ = self_play(shipped_net(VARIANT), VARIANT, 5, 40, np.random.default_rng(1))
    marks = states["cells"].reshape(len(states), -1)
    assert (~marks.any(axis=1)).sum() == 40 // GAMES_PER_OPENING
    assert len(states) > 40 * 25


@pytest.mark.slow
def test_a_tiny_run_learns_about_games_that_it_never_saw(examples, tmp_path):
    plan = Plan(VARIANT, rounds=3, games=3000)
    before, after = loop.first_progress(plan), run(plan, tmp_path)
    untrained, trained = (score_loss(each.learner.weights, examples) for each in (before, after))
    assert trained < 0.98 * min(untrained, np.log(2))


def score_loss(weights, examples):
    evaluator, targets = value.new_evaluator(make_net(weights)), examples.targets[:, value.SCORE]
    scores = np.array([value.evaluate(evaluator, state)[value.SCORE] for state in examples.states])
    return -np.mean(targets * np.log(scores) + (1 - targets) * np.log(1 - scores))


def test_only_the_examples_that_are_still_needed_are_kept(tmp_path):
    run(Plan(VARIANT, rounds=8, games=2), tmp_path)
    assert sorted(path.stem for path in tmp_path.glob("examples*")) == ["examples-6", "examples-7"]


def test_the_seed_decides_the_net_and_the_number_of_cores_does_not(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_TASK_SIZE", 2)
    alone = command(tmp_path / "a", "--cores", "1")
    assert alone == command(tmp_path / "b", "--cores", "3")
    assert alone != command(tmp_path / "c", "--seed", "2")


def test_an_interrupted_run_resumes_to_the_same_end(tmp_path, monkeypatch, capsys):
    save, rounds_saved = Folder.save_progress, []

    def stop_once_in_round_two(folder, progress):
        rounds_saved.append(progress.rounds)
        if rounds_saved == [1, 2]:
            raise KeyboardInterrupt
        save(folder, progress)

    command(tmp_path / "whole")
    monkeypatch.setattr(Folder, "save_progress", stop_once_in_round_two)
    with pytest.raises(SystemExit):
        command(tmp_path / "broken")
    assert "resumes" in capsys.readouterr().err
    command(tmp_path / "broken")
    assert rounds_saved == [1, 2, 2, 3]
    whole, broken = (np.load(tmp_path / name / "progress.npz") for name in ("whole", "broken"))
    with whole, broken:
        assert all(np.array_equal(whole[name], broken[name]) for name in whole)


def test_a_folder_with_another_run_is_refused(tmp_path, capsys):
    command(tmp_path / "run")
    with pytest.raises(SystemExit):
        command(tmp_path / "run", "--seed", "2")
    assert "holds another run" in capsys.readouterr().err


def test_an_unwritable_output_is_refused_before_training(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["standard", "--output", str(tmp_path / "missing" / "net.npz")])
    assert "cannot write" in capsys.readouterr().err


def test_the_shipped_net_is_replaced_only_when_that_is_asked_for(tmp_path, monkeypatch):
    shipped = tmp_path / "shipped.npz"
    monkeypatch.setattr("games.ai.train.__main__.shipped_path", lambda variant: shipped)
    run = ["standard", "--rounds", "1", "--games", "2", "--folder", str(tmp_path / "run")]
    main(run)
    assert not shipped.exists()
    main([*run, "--replace-shipped"])
    saved, replaced = (load_weights(path) for path in (tmp_path / "run/net.npz", shipped))
    assert np.array_equal(saved.hidden, replaced.hidden)
