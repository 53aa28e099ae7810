"""The training schedule. A round is self-play by the champion, fitting, and a title match."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from copy import deepcopy
from functools import partial
from statistics import fmean
from typing import TypeVar

import numpy as np

from games.ai.nets import make_net
from games.ai.train.checkpoints import Folder, Plan, Progress
from games.ai.train.examples import Examples, duel, join, self_play
from games.ai.train.fit import BATCH_SIZE, new_learner

FIRST_VISITS, LAST_VISITS = 50, 200  # a move; self-play looks further as the net improves
NEWEST_SHARE = 0.5  # of the rounds so far; older games were played too badly to learn from
DRAWS_PER_POSITION = 6  # how many examples a round fits, for each that it adds
FIRST_LEARNING_RATE = 0.003  # falls to 0 over the run
WARM_UP_STEPS = 100

MATCH_VISITS = 50
GAMES_PER_MATCH_PAIR = 20  # of self-play
LAST_MATCH_FACTOR = 10  # it decides which net ships, so it is this many times as long

_TASK_SIZE = 250  # games or pairs: what one core takes on at a time

Result = TypeVar("Result")


def first_progress(plan: Plan) -> Progress:
    learner = new_learner(np.random.default_rng(plan.seed))
    return Progress(learner, champion=deepcopy(learner.weights))


def train(plan: Plan, progress: Progress, folder: Folder, pool: Executor) -> Iterator[float]:
    """Play the remaining rounds, updating and saving `progress`. Yields each round's loss."""
    while progress.rounds < plan.rounds:
        rng = np.random.default_rng([plan.seed, 1 + progress.rounds])
        fresh = _play(plan, progress, rng, pool)
        folder.save_examples(progress.rounds, fresh)
        oldest = int((progress.rounds + 1) * (1 - NEWEST_SHARE))
        steps = math.ceil(len(fresh.targets) * DRAWS_PER_POSITION / BATCH_SIZE)
        examples = join([folder.load_examples(n) for n in range(oldest, progress.rounds + 1)])
        loss = fmean(
            progress.learner.learn(examples, _rate(plan, progress.rounds, step, steps), rng, pool)
            for step in range(steps)
        )
        del examples  # or two rounds' worth would be held at once
        if _learner_wins(plan, progress, rng, pool):
            progress.champion = deepcopy(progress.learner.weights)
            progress.promotions += 1
        progress.rounds += 1
        progress.positions += len(fresh.targets)
        folder.save_progress(progress)
        yield loss


def _play(plan: Plan, progress: Progress, rng: np.random.Generator, pool: Executor) -> Examples:
    visits = round(FIRST_VISITS + (LAST_VISITS - FIRST_VISITS) * progress.rounds / plan.rounds)
    task = partial(self_play, make_net(progress.champion), plan.variant, visits)
    return join(_share_out(task, plan.games, rng, pool))


def _rate(plan: Plan, rounds_done: int, step: int, steps: int) -> float:
    warmth = min(1, (step + 1) / WARM_UP_STEPS) if rounds_done == 0 else 1
    return warmth * FIRST_LEARNING_RATE * (1 - (rounds_done + step / steps) / plan.rounds)


def _learner_wins(plan: Plan, progress: Progress, rng: np.random.Generator, pool: Executor) -> bool:
    is_last = progress.rounds == plan.rounds - 1
    pairs = math.ceil(plan.games / GAMES_PER_MATCH_PAIR) * (LAST_MATCH_FACTOR if is_last else 1)
    nets = make_net(progress.learner.weights), make_net(progress.champion)
    return sum(_share_out(partial(duel, *nets, plan.variant, MATCH_VISITS), pairs, rng, pool)) > 0


def _share_out(
    task: Callable[[int, np.random.Generator], Result],
    count: int,
    rng: np.random.Generator,
    pool: Executor,
) -> list[Result]:
    """Split work into tasks, each with its own generator, so that cores change no result."""
    sizes = [min(_TASK_SIZE, count - done) for done in range(0, count, _TASK_SIZE)]
    return list(pool.map(task, sizes, rng.spawn(len(sizes))))
