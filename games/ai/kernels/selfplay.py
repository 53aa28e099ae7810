"""Whole games of the computer against itself, for training."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.ai.kernels.gradient import Floats
from games.ai.kernels.jit import inline, kernel
from games.ai.kernels.puct import advance, grow
from games.ai.kernels.rules import UNDECIDED, States
from games.ai.kernels.tree import ROOT, Node, Tree, best_child, children, is_proven, plant
from games.ai.kernels.value import DOUBT, SCORE, Evaluator, evaluate

#: The share of a target that comes from the position's own search; the rest is hindsight. Early
#: in a game hindsight is calm, and is needed, since no search sees what an opening leads to.
SEARCH_WEIGHT_PER_DOUBT, MOST_SEARCH_WEIGHT = 3, 0.6

#: Ways to choose a move. PLAUSIBLE draws one in proportion to its visits.
BEST, PLAUSIBLE, RANDOM = range(3)

#: The plan for one ply of a game, and what came of it.
PLY = np.dtype(
    [
        ("choice", np.int8),
        ("die", np.float64),  # from 0 to 1: which move is drawn
        ("hindsight", np.float32),  # its share in the target, written by play_game
    ],
    align=True,
)
Plies: TypeAlias = NDArray[Any]


@kernel
def play_game(
    tree: Tree, evaluator: Evaluator, visits: int, plies: Plies, states: States, targets: Floats
) -> int:
    """Play from `states[0]` as the PLY records say. Returns the number of moves made.

    Writes each position to `states[ply]`, and what the net should say of it to `targets[ply]`.
    """
    plant(tree, states[0])
    length = 0
    while states[length].result == UNDECIDED:
        best, ply = _search(tree, evaluator, visits), plies[length]
        move = best.move if ply.choice == BEST else _draw_move(tree, ply.choice, ply.die)
        targets[length, SCORE] = best.score
        search_weight = min(SEARCH_WEIGHT_PER_DOUBT * best.doubt, MOST_SEARCH_WEIGHT)
        # Hindsight adds nothing to a proof, and says nothing of a move that was not played.
        is_telling = move == best.move and not is_proven(tree.nodes[ROOT])
        ply.hindsight = 1 - search_weight if is_telling else 0
        advance(tree, move)
        length += 1
        states[length] = tree.states[ROOT]
    blend_hindsight(plies, targets[:length, SCORE])
    for ply_number in range(length):
        score, _ = evaluate(evaluator, states[ply_number])
        targets[ply_number, DOUBT] = min(2 * abs(targets[ply_number, SCORE] - score), 1)
    return length


@inline
def blend_hindsight(plies: Plies, targets: Floats) -> None:
    """Mix each target with the next, which is the other side's."""
    for i in range(len(targets) - 2, -1, -1):
        targets[i] += plies[i].hindsight * (1 - targets[i + 1] - targets[i])


@inline
def _search(tree: Tree, evaluator: Evaluator, visits: int) -> Node:
    root = tree.nodes[ROOT]
    grow(tree, evaluator, visits - root.visits, np.bool_(True))  # a literal would compile it again
    return tree.nodes[best_child(tree.nodes, root)]


@inline
def _draw_move(tree: Tree, choice: int, die: float) -> int:
    root = tree.nodes[ROOT]
    weight_of_a_visit = 1 if choice == PLAUSIBLE else 0
    total = 0
    for index in children(root):
        total += 1 + weight_of_a_visit * tree.nodes[index].visits
    left = die * total
    for index in children(root):
        left -= 1 + weight_of_a_visit * tree.nodes[index].visits
        if left < 0:
            break
    return int(tree.nodes[index].move)
