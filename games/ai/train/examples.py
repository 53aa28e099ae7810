"""Self-play, which makes the examples to learn from."""

from typing import NamedTuple

import numpy as np

from games.ai.kernels.gradient import Floats
from games.ai.kernels.rules import MAX_MOVES, STATE, States, state_of
from games.ai.kernels.selfplay import BEST, PLAUSIBLE, PLY, RANDOM, Plies, play_game
from games.ai.kernels.tree import MIN_TREE_BYTES, new_tree
from games.ai.kernels.value import OUTPUTS, Net, new_evaluator
from games.engine import Position, Variant

#: A game opens with up to this many random moves, and goes on with plausible ones.
MAX_RANDOM_PLIES, OPENING_PLIES = 8, 12
LATER_CHOICES = {BEST: 0.88, PLAUSIBLE: 0.09, RANDOM: 0.03}

#: Nearly all that is left to learn comes after the opening. So one game in this many is whole,
#: and the others branch off it with a random move, in the first two thirds of its plies.
GAMES_PER_OPENING, LATEST_BRANCH = 4, 2 / 3

_TREE_BYTES = 4 * MIN_TREE_BYTES  # holds a whole game, which keeps its tree from move to move


class Examples(NamedTuple):
    states: States
    targets: Floats  # [example, output]: what the net should say of that state


def self_play(
    net: Net, variant: Variant, visits: int, games: int, rng: np.random.Generator
) -> Examples:
    """Every position of this many games."""
    tree, evaluator = new_tree(_TREE_BYTES), new_evaluator(net)
    states = np.zeros((games, MAX_MOVES + 1), STATE)
    targets = np.zeros((games, MAX_MOVES + 1, len(OUTPUTS)), np.float32)
    states[:, 0] = state_of(Position(variant))
    lengths: list[int] = []
    for game, plies in enumerate(_plan(games, rng)):
        if (whole := game - game % GAMES_PER_OPENING) != game:
            latest = int(lengths[whole] * LATEST_BRANCH)
            states[game, 0] = states[whole, rng.integers(min(OPENING_PLIES, latest), latest + 1)]
        lengths.append(play_game(tree, evaluator, visits, plies, states[game], targets[game]))
    was_played = np.greater.outer(lengths, np.arange(MAX_MOVES + 1))
    return Examples(states[was_played], targets[was_played])


def join(parts: list[Examples]) -> Examples:
    return Examples(
        np.concatenate([part.states for part in parts], dtype=STATE),
        np.concatenate([part.targets for part in parts]),
    )


def _plan(games: int, rng: np.random.Generator) -> Plies:
    plies = np.zeros((games, MAX_MOVES), PLY)
    plies["die"] = rng.random(plies.shape)
    choices = plies["choice"]
    choices[:] = rng.choice(list(LATER_CHOICES), plies.shape, p=list(LATER_CHOICES.values()))
    choices[:, 0] = RANDOM
    openings = choices[::GAMES_PER_OPENING, :OPENING_PLIES]
    random_plies = rng.integers(MAX_RANDOM_PLIES + 1, size=(len(openings), 1))
    openings[:] = np.where(np.arange(OPENING_PLIES) < random_plies, RANDOM, PLAUSIBLE)
    return plies
