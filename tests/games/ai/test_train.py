from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest

from games.ai.kernels import selfplay, value
from games.ai.kernels.gradient import Weights
from games.ai.nets import load_weights, make_net, shipped_net, shipped_path
from games.ai.symmetry import MIRRORED, UPRIGHT
from games.ai.train import loop
from games.ai.train.__main__ import main
from games.ai.train.checkpoints import Folder, Plan
from games.ai.train.examples import Examples, duel, self_play
from games.ai.train.fit import loss_and_gradient, new_learner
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


def run(plan, folder, progress=None):
    progress = progress or loop.first_progress(plan)
    with ThreadPoolExecutor(1) as pool:
        list(loop.train(plan, progress, Folder(folder, plan), pool))
    return progress


def command(folder, *options):
    output = folder.with_suffix(".npz")
    paths = "--folder", str(folder), "--output", str(output)
    main(["most-boards", "--rounds", "3", "--games", "6", *paths, *options])
    return load_weights(output).hidden.tobytes()


@pytest.mark.parametrize("images", [UPRIGHT, MIRRORED], ids=["upright", "mirrored"])
@pytest.mark.parametrize("layer", Weights._fields)
def test_gradients_match_finite_differences(examples, weights, images, layer):
    rng, step = np.random.default_rng(2), 2**-10
    batch = Examples(examples.states[::50].copy(), 1 - examples.targets[::50])
    slopes = getattr(loss_and_gradient(weights, images, batch)[1], layer).ravel()
    flat = getattr(weights, layer).ravel()
    for index in rng.choice(slopes.nonzero()[0], 40):
        original, losses = flat[index], []
        for nudge in (step, -step):
            flat[index] = original + nudge
            losses.append(loss_and_gradient(weights, images, batch)[0])
        flat[index] = original
        measured = (losses[0] - losses[1]) / (2 * step)
        assert slopes[index] == pytest.approx(measured, rel=0.01, abs=0.003)


def test_the_net_that_is_fitted_is_the_net_that_plays(examples, weights):
    evaluator, (states, targets) = value.new_evaluator(make_net(weights)), examples
    scores = np.array([value.evaluate(evaluator, state) for state in states])
    cross_entropy = -np.mean(targets * np.log(scores) + (1 - targets) * np.log(1 - scores))
    loss, _ = loss_and_gradient(weights, UPRIGHT, examples)
    assert loss / len(targets) == pytest.approx(cross_entropy, abs=2e-4)


def test_targets_take_in_hindsight_only_where_it_is_trusted():
    plies = np.zeros(5, selfplay.PLY)
    plies["trusts_hindsight"][[0, 2]] = True
    targets = np.array([0.5, 0.2, 0.5, 0, 0.7], np.float32)
    numba.njit(selfplay.blend_hindsight)(plies, targets)
    assert targets == pytest.approx([0.4 * 0.5 + 0.6 * 0.8, 0.2, 0.4 * 0.5 + 0.6 * 1, 0, 0.7])


def test_a_duel_counts_wins_less_losses():
    trained, novice = shipped_net(VARIANT), make_net(new_learner(np.random.default_rng(1)).weights)

    def lead(net, rival):
        return duel(net, rival, VARIANT, 20, 10, np.random.default_rng(1))

    assert 16 <= lead(trained, novice) == -lead(novice, trained) <= 20
    assert lead(trained, trained) == 0


@pytest.mark.slow
def test_a_tiny_run_learns_about_games_that_it_never_saw(examples, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "FIRST_VISITS", 5)
    monkeypatch.setattr(loop, "LAST_VISITS", 10)
    monkeypatch.setattr(loop, "MATCH_VISITS", 5)
    plan = Plan(VARIANT, rounds=3, games=1200)
    before, after = loop.first_progress(plan).champion, run(plan, tmp_path).champion
    untrained, trained = (loss_and_gradient(w, UPRIGHT, examples)[0] for w in (before, after))
    guessing = np.log(2) * len(examples.targets)
    assert trained < 0.98 * min(untrained, guessing)


def test_a_learner_that_loses_its_match_is_not_promoted(weights, tmp_path):
    plan = Plan(VARIANT, rounds=2, games=40)
    progress = loop.first_progress(plan)
    progress.champion = weights
    run(plan, tmp_path, progress)
    assert (progress.rounds, progress.promotions) == (2, 0)
    assert np.array_equal(progress.champion.hidden, load_weights(shipped_path(VARIANT)).hidden)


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
