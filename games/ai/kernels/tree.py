"""The search tree's memory, and which move a grown tree prefers."""

import math
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.ai.kernels.jit import brief_kernel, inline
from games.ai.kernels.rules import (
    DRAW,
    LOSS,
    MAX_MOVES,
    NO_MOVE,
    STATE,
    WIN,
    Moves,
    State,
    States,
    list_moves,
    move_ending_all_hope,
    move_making_a_line,
    play,
)
from games.ai.kernels.transpositions import Table, new_table

#: How much a well-searched move is preferred to one with the same score.
VISIT_BONUS = 0.015
#: Of two proven draws, the one that took longer to prove is the harder to hold.
TOIL_BONUS = 0.0001

#: A move. Its score and bounds are for the side that plays it.
NODE = np.dtype(
    [
        ("score", np.float32),  # the mean of what was backed up, kept within the bounds
        ("doubt", np.float32),  # the net's, in the score that it first gave
        ("pull", np.float32),  # its claim to be explored: a prior that fades with each visit
        ("visits", np.int32),  # the expansions made at it or below it
        ("first_child", np.int32),  # the replies lie side by side from here
        ("child_count", np.int8),  # 0 until expanded
        ("move", np.uint8),
        ("at_least", np.int8),  # bounds on the result with perfect play: LOSS, DRAW or WIN
        ("at_most", np.int8),
        ("plies", np.int8),  # once proven: the length of the proof's line, this move included
    ],
    align=True,
)
Node: TypeAlias = Any
Nodes: TypeAlias = NDArray[Any]

ROOT = 0  # in Tree.nodes and in Tree.states
LEAF, CHILD = 1, 2  # in Tree.states

#: The net is not asked about a new root. This is a doubt of the middle game.
ROOT_DOUBT = 0.2

_SPARE_ONE_IN = 8

#: Pruning may have to keep the root, and a whole line for each of its moves.
MIN_TREE_BYTES = (1 + MAX_MOVES * MAX_MOVES) * _SPARE_ONE_IN * NODE.itemsize


class Tree(NamedTuple):
    """All the memory of one search."""

    nodes: Nodes  # NODE records; moves that reach the same position share their replies
    spare: Nodes  # where pruning gathers the nodes that it keeps
    used: NDArray[np.int64]  # one number: how many nodes are in the tree
    era: NDArray[np.int32]  # one number, raised whenever nodes move or are thrown away
    expanded: Table
    states: States  # the positions at ROOT, at the LEAF being expanded, and at one CHILD of it
    path: NDArray[np.int32]  # [ply]: the nodes from the root to the leaf
    moves: Moves  # the leaf's legal moves
    regrets: NDArray[np.float32]  # [ply]: how far that node's score lay below its best sibling's


def new_tree(size_in_bytes: int) -> Tree:
    """A tree whose nodes fit in this much memory, which must be at least MIN_TREE_BYTES."""
    if size_in_bytes < MIN_TREE_BYTES:
        raise ValueError(f"a tree needs at least {MIN_TREE_BYTES:,} bytes")
    capacity = size_in_bytes // NODE.itemsize
    spare = capacity // _SPARE_ONE_IN
    return Tree(
        nodes=np.zeros(capacity - spare, NODE),
        spare=np.zeros(spare, NODE),
        used=np.zeros(1, np.int64),
        era=np.zeros(1, np.int32),
        expanded=new_table(),
        states=np.zeros(3, STATE),
        path=np.zeros(MAX_MOVES + 1, np.int32),
        moves=np.zeros(MAX_MOVES, np.int8),
        regrets=np.zeros(MAX_MOVES + 1, np.float32),
    )


@brief_kernel
def plant(tree: Tree, state: State) -> None:
    """Empty the tree, and root it at an unfinished position."""
    tree.states[ROOT] = state
    tree.used[0] = 1
    tree.era[0] += 1
    root = tree.nodes[ROOT]
    root.score, root.pull, root.visits, root.child_count = DRAW / WIN, 0, 0, 0
    root.at_least, root.at_most, root.doubt = LOSS, WIN, ROOT_DOUBT


@inline
def children(node: Node) -> range:
    return range(node.first_child, node.first_child + node.child_count)


@inline
def is_proven(node: Node) -> bool:
    return bool(node.at_least == node.at_most)


@inline
def merit(node: Node, parent: Node) -> float:
    """How much a move deserves to be played. Quick wins come first, and quick losses last."""
    if node.at_least == WIN:
        return float(3 - node.plies / MAX_MOVES)
    if node.at_most == LOSS:
        return float(node.plies / MAX_MOVES - 2)
    if is_proven(node):
        # It is no longer visited, yet is as certain as a score can be.
        certainty = VISIT_BONUS * math.log(parent.visits + 3)
        return float(node.score + certainty + TOIL_BONUS * math.log(node.visits + 1))
    return float(node.score + VISIT_BONUS * math.log(min(node.visits, parent.visits) + 2))


@inline
def best_child(nodes: Nodes, parent: Node) -> int:
    best: int = parent.first_child
    for index in children(parent):
        if merit(nodes[index], parent) > merit(nodes[best], parent):
            best = index
    return best


@brief_kernel
def describe_moves(
    tree: Tree, merits: NDArray[np.float64], lines: Moves, lengths: NDArray[np.int64]
) -> None:
    """For the root's i-th move, write `merits[i]` and its best line, `lines[i, :lengths[i]]`."""
    root = tree.nodes[ROOT]
    for i in range(root.child_count):
        node = tree.nodes[root.first_child + i]
        merits[i] = merit(node, root)
        lengths[i] = _write_line(tree, node, lines[i])


@inline
def _write_line(tree: Tree, node: Node, line: Moves) -> int:
    tree.states[LEAF] = tree.states[ROOT]
    state, length = tree.states[LEAF], 0
    while True:
        line[length] = node.move
        play(state, node.move)
        length += 1
        if not node.child_count:
            break
        node = tree.nodes[best_child(tree.nodes, node)]
    # A proof stops at a win or a draw in one move, or at a draw that no move can change.
    while is_proven(node) and list_moves(state, tree.moves):
        move = move_making_a_line(state)
        move = move_ending_all_hope(state) if move == NO_MOVE else move
        line[length] = tree.moves[0] if move == NO_MOVE else move
        play(state, line[length])
        length += 1
    return length
