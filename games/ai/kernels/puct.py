"""Best-first search: descend by PUCT, score all of a leaf's moves, and back up the best."""

import math

import numpy as np

from games.ai.kernels.bounds import tighten_bounds, within_bounds
from games.ai.kernels.expand import PRIOR_VISITS, expand, top_scorer
from games.ai.kernels.jit import inline, kernel
from games.ai.kernels.prune import prune
from games.ai.kernels.rules import LOSS, MAX_MOVES, WIN, list_moves, play
from games.ai.kernels.tree import LEAF, ROOT, Node, Tree, children, is_proven, plant
from games.ai.kernels.value import Evaluator

EXPLORATION, EXPLORATION_PER_DOUBT = 0.21, 1.65
DECIDED_DAMPING = 0.8  # the share of exploration that a sure win or loss goes without
RECENCY = 2  # a new score counts this many times as much as in a plain mean
FIRST_SCORE_VISITS = 5.3  # slows the mean's first steps away from the net's own score
LEAST_DOUBT = 0.02  # added to two doubts that are compared
WINNERS_CURSE = 0.15  # the best of several guesses is too high by this much of its doubt
INERTIA = 0.1  # the share of a node's mean in the score that it passes up
FORGIVENESS = 0.83  # the share of a move's regret that its parent is spared

_NO_NODE = -1
_NO_URGENCY = -1.0


@kernel
def grow(tree: Tree, evaluator: Evaluator, expansions: int, until_proven: bool | np.bool_) -> int:
    """Expand this many leaves, or fewer if all the root's moves are proven. Returns how many.

    Unless told otherwise, it outlasts a proof of the root: another move may win sooner, and an
    analysis wants to know how bad the others are.
    """
    for done in range(expansions):
        if until_proven and is_proven(tree.nodes[ROOT]):
            return done
        if tree.used[0] + MAX_MOVES > len(tree.nodes):
            prune(tree)
        depth = _descend(tree)
        leaf = tree.nodes[tree.path[depth]]
        # Then another order of moves has settled this line, and its bounds are out of date.
        is_dead_end = leaf.child_count > 0
        if not is_dead_end:
            expand(tree, evaluator, leaf)
        elif depth == 0 and is_proven(leaf):
            return done
        _back_up(tree, depth, top_scorer(tree.nodes, leaf), is_dead_end)
    return expansions


@kernel
def advance(tree: Tree, move: int) -> None:
    """Make a legal move at the root, keeping what is known of the position after it."""
    state, root = tree.states[ROOT], tree.nodes[ROOT]
    play(state, move)
    move_count = list_moves(state, tree.moves)
    for index in children(root):
        child = tree.nodes[index]
        # Pruning may have left the child only some of its moves.
        if child.move == move and child.child_count == move_count > 0:
            tree.nodes[ROOT] = child
            tighten_bounds(tree.nodes, root)
            return
    plant(tree, state)


@inline
def _descend(tree: Tree) -> int:
    """Fill in the path to the most urgent leaf, and its position. Returns its depth."""
    tree.states[LEAF] = tree.states[ROOT]
    tree.path[0] = ROOT
    node, depth = tree.nodes[ROOT], 0
    # Alpha-beta's window: what the mover, and the other side, can already be sure of.
    assured = other_assured = LOSS
    while True:
        if not is_proven(node):
            assured = max(assured, WIN - node.at_most)
        # A side that has only a draw to play for needs just one way to it, so it does not explore.
        curiosity = 0 if other_assured > LOSS else _curiosity(node)
        choice, top_urgency, top_score = _NO_NODE, _NO_URGENCY, np.float32(0)
        for index in children(node):
            child = tree.nodes[np.uint64(index)]  # unsigned, so numba does not wrap it
            urgency = child.score + curiosity * child.pull
            urgency = urgency if child.at_most > assured else _NO_URGENCY
            choice = index if urgency > top_urgency else choice
            top_urgency = urgency if urgency > top_urgency else top_urgency
            top_score = child.score if child.score > top_score else top_score
        if choice == _NO_NODE:
            return depth
        node = tree.nodes[choice]
        depth += 1
        assured, other_assured = other_assured, assured
        tree.path[depth], tree.regrets[depth] = choice, top_score - node.score
        play(tree.states[LEAF], node.move)


@inline
def _curiosity(node: Node) -> float:
    exploration = EXPLORATION + EXPLORATION_PER_DOUBT * node.doubt
    lead = 2 * node.score - 1
    openness = 1 - DECIDED_DAMPING * lead * lead
    return float(exploration * openness * math.sqrt(node.visits + 2))


@inline
def _back_up(tree: Tree, leaf_depth: int, reply: Node, renew_all_bounds: bool) -> None:
    """Carry the score of the leaf's best reply, and any tighter bounds, up to the root."""
    score, doubt = reply.score - WINNERS_CURSE * reply.doubt, reply.doubt + LEAST_DOUBT
    bounds_changed = True
    for depth in range(leaf_depth, -1, -1):
        node = tree.nodes[tree.path[depth]]
        node.visits += 1
        node.pull *= 1 - 1 / (node.visits + PRIOR_VISITS)
        if bounds_changed or renew_all_bounds:
            bounds_changed = tighten_bounds(tree.nodes, node)
        score = within_bounds(node, 1 - score)
        # A score counts for more if the net was surer of it than of this node's.
        own_doubt = node.doubt + LEAST_DOUBT
        trust = 2 * own_doubt / (own_doubt + doubt)
        weight = RECENCY * trust / (node.visits + FIRST_SCORE_VISITS)
        node.score = within_bounds(node, node.score + weight * (score - node.score))
        # The parent is hardly to blame for a move that was tried only to explore it.
        score += INERTIA * (node.score - score) + FORGIVENESS * tree.regrets[depth]
