"""The training schedule. In each round the net plays itself, and then learns from recent games."""

import math
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from statistics import fmean

import numpy as np

from games.ai.nets import make_net
from games.ai.train.checkpoints import Folder, Plan, Progress
from games.ai.train.examples import Examples, join, self_play
from games.ai.train.fit import BATCH_SIZE, Learner

#: A move. For the same time, many short searches teach more than a few long ones, so these rise
#: late, and only so that the scores end as those of good play.
FIRST_VISITS, LAST_VISITS = 10, 80
#: The net learns from the newest quarter of the rounds so far, but from no more than these. What
#: it finds out about the end of a game takes several such spans to reach the opening.
MOST_RECENT_ROUNDS = 8
DRAWS_PER_POSITION = 4  # how many examples a round fits, for each that it adds
FIRST_LEARNING_RATE = 0.004  # falls to 0 over the run
WARM_UP_STEPS = 100

_TASK_SIZE = 2000  # the games that one core takes on at a time


def first_progress(plan: Plan) -> Progress:
    learner = Learner()
    learner.randomise(np.random.default_rng(plan.seed))
    return Progress(learner)


def train(plan: Plan, progress: Progress, folder: Folder, pool: Executor) -> Iterator[float]:
    """Play the remaining rounds, updating and saving `progress`. Yields each round's loss."""
    recent = {n: folder.load_examples(n) for n in _recent_rounds(progress.rounds)}
    while progress.rounds < plan.rounds:
        rng = np.random.default_rng([plan.seed, 1 + progress.rounds])
        fresh = recent[progress.rounds] = _play(plan, progress, rng, pool)
        folder.save_examples(progress.rounds, fresh)
        recent = {n: recent[n] for n in _recent_rounds(progress.rounds + 1)}
        steps = math.ceil(len(fresh.targets) * DRAWS_PER_POSITION / BATCH_SIZE)
        rates = (_rate(plan, progress.rounds, step, steps) for step in range(steps))
        loss = fmean(progress.learner.learn([*recent.values()], rate, rng, pool) for rate in rates)
        progress.rounds += 1
        progress.positions += len(fresh.targets)
        folder.save_progress(progress)
        folder.delete_examples(before=min(recent))
        yield loss


def _recent_rounds(rounds: int) -> range:
    return range(max(rounds * 3 // 4, rounds - MOST_RECENT_ROUNDS), rounds)


def _play(plan: Plan, progress: Progress, rng: np.random.Generator, pool: Executor) -> Examples:
    """Each task has its own generator, so that the number of cores changes no result."""
    lateness = (progress.rounds / plan.rounds) ** 2
    visits = round(FIRST_VISITS + (LAST_VISITS - FIRST_VISITS) * lateness)
    task = partial(self_play, make_net(progress.learner.weights), plan.variant, visits)
    sizes = [min(_TASK_SIZE, plan.games - done) for done in range(0, plan.games, _TASK_SIZE)]
    return join(list(pool.map(task, sizes, rng.spawn(len(sizes)))))


def _rate(plan: Plan, rounds_done: int, step: int, steps: int) -> float:
    warmth = min(1, (step + 1) / WARM_UP_STEPS) if rounds_done == 0 else 1
    return warmth * FIRST_LEARNING_RATE * (1 - (rounds_done + step / steps) / plan.rounds)
