"""Giving a leaf its children, each with a first score and a prior."""

import numpy as np

from games.ai.kernels.bounds import prove, within_bounds
from games.ai.kernels.jit import inline
from games.ai.kernels.rules import (
    DRAW,
    LOSS,
    NO_MOVE,
    UNDECIDED,
    WIN,
    best_possible,
    list_moves,
    move_ending_all_hope,
    move_making_a_line,
    play,
)
from games.ai.kernels.transpositions import entry_for, key_of
from games.ai.kernels.tree import CHILD, LEAF, Node, Nodes, Tree, children
from games.ai.kernels.value import Evaluator, evaluate_child, prepare_children

#: A move that scores this far below the best gets a sixteenth of its prior.
PRIOR_WIDTH, PRIOR_WIDTH_PER_DOUBT = 0.28, 1.6
PRIOR_VISITS = 6  # a move's pull has halved after this many visits


@inline
def expand(tree: Tree, evaluator: Evaluator, leaf: Node) -> None:
    """The children are new, or are shared with the same position elsewhere in the tree."""
    key = key_of(tree.states[LEAF])
    entry = entry_for(tree.expanded, key)
    leaf.child_count = list_moves(tree.states[LEAF], tree.moves)
    if entry.key == key and entry.era == tree.era[0]:
        leaf.first_child = entry.first_child
    else:
        leaf.first_child = tree.used[0]
        tree.used[0] += leaf.child_count
        entry.key, entry.era, entry.first_child = key, tree.era[0], leaf.first_child
        _score_children(tree, evaluator, leaf)
        _share_out_pull(tree.nodes, leaf)


@inline
def top_scorer(nodes: Nodes, parent: Node) -> Node:
    top, top_score = 0, np.float32(-1)
    for index in children(parent):
        score = nodes[np.uint64(index)].score
        top = index if score > top_score else top
        top_score = score if score > top_score else top_score
    return nodes[top]


@inline
def _score_children(tree: Tree, evaluator: Evaluator, leaf: Node) -> None:
    state, after = tree.states[LEAF], tree.states[CHILD]
    prepared_board, worths = -1, 0
    for index in children(leaf):
        child = tree.nodes[index]
        child.move = tree.moves[index - leaf.first_child]
        child.visits = child.child_count = child.plies = 0
        tree.states[CHILD] = state
        play(after, child.move)
        if after.result != UNDECIDED:
            prove(child, after.result, 1)
        elif move_making_a_line(after) != NO_MOVE:
            prove(child, LOSS, 2)
        else:
            board = child.move // 9
            if board != prepared_board:
                prepared_board, worths = board, prepare_children(evaluator, state, board)
            child.at_least = WIN - best_possible(after, after.turn)
            child.at_most = best_possible(after, state.turn)
            if not state.most_boards and move_ending_all_hope(after) != NO_MOVE:
                child.at_most = DRAW
            score, child.doubt = evaluate_child(evaluator, after, board, worths)
            child.score = within_bounds(child, 1 - float(score))


@inline
def _share_out_pull(nodes: Nodes, parent: Node) -> None:
    """The priors are a softmax of the scores, with a power in place of the slower exponential."""
    best, total = top_scorer(nodes, parent).score, 0.0
    for index in children(parent):
        child = nodes[index]
        width = PRIOR_WIDTH + PRIOR_WIDTH_PER_DOUBT * child.doubt
        nearness = width / (width + best - child.score)
        child.pull = nearness * nearness * nearness * nearness
        total += child.pull
    for index in children(parent):
        nodes[index].pull /= total * PRIOR_VISITS
